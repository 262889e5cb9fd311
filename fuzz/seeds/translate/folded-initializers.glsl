#version 300 es
// Browsers take these at global scope, though they are not constant expressions.
#extension GL_ANGLE_clip_cull_distance : enable
float from_comma = (1.0, 2.0);
float table[] = float[](3.0, (4.0, 5.0));
const int count = gl_ClipDistance.length();
void main() { gl_ClipDistance[1] = from_comma + table[1] + float(count); }
