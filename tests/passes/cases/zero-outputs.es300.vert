#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
struct Pair { float a; vec2 b; };
out Pair pair;
out float list[6];
void main() {
  if (gl_VertexID > 0) return;
  gl_PointSize = gl_ClipDistance[1] = 2.0;
}
flat out int late;

//! faults without the pass
an output is not set: pair
an output is not set: list
an output is not set: late
an output is not set: gl_PointSize
an output is not set: gl_ClipDistance
gl_Position is not set

//! output
#version 300 es
#ifdef GL_ANGLE_clip_cull_distance
#extension GL_ANGLE_clip_cull_distance : require
#else
#extension GL_EXT_clip_cull_distance : require
#endif
struct _sPair {
  highp float _ua;
  highp vec2 _ub;
};
out highp float gl_ClipDistance[2];
out _sPair _upair;
out highp float _ulist[6];
flat out highp int _ulate;

void main() {
  gl_Position = vec4(0.0);
  gl_PointSize = 0.0;
  gl_ClipDistance[0] = 0.0;
  gl_ClipDistance[1] = 0.0;
  _upair._ua = 0.0;
  _upair._ub = vec2(0.0);
  for (highp int _l0 = 0; _l0 < 6; ++_l0) {
    _ulist[_l0] = 0.0;
  }
  _ulate = 0;
  if (gl_VertexID > 0) {
    return;
  }
  gl_PointSize = gl_ClipDistance[1] = 2.0;
}
