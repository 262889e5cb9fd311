#version 300 es
#extension GL_OVR_multiview2 : enable
#extension all : warn
#pragma STDGL invariant(all)
#pragma optimize(off)
#if defined(GL_ES) && (__VERSION__ / 3 % 7 << 2) >= -1 || !defined B
#line 20 3
gl_Position
#elif ~1 ^ 2 | 3 & 4 != 5
#ifdef C
$ "skipped"
#endif
#else
#error stop
#endif
