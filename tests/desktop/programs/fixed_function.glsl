// Fixed-function state is fed under its own names. Colours are clamped, and what the vertex shader leaves out is zero.
//! request {"spec": "desktop"}
//! vertex
attribute vec4 position;
void main() {
  gl_Position = position;
  gl_TexCoord[2] = ftransform();
  gl_FogFragCoord = gl_LightSource[1].spotCutoff;
  gl_FrontColor = gl_Color * 2.0;
  gl_BackColor = vec4(9.0);
  if (gl_Color.x > 0.0) return;
  gl_FrontColor = vec4(0.0);
}
//! fragment
void main() {
  gl_FragData[0] = gl_Color;
  gl_FragData[1] = gl_TexCoord[2] + gl_TexCoord[0] + gl_SecondaryColor + gl_FogFragCoord * gl_Fog.color;
}
//! set gl_Vertex 1 2 3 1
//! set gl_Color 0.25 0.75 -1 0.5
//! set gl_ModelViewProjectionMatrix 2 0 0 0  0 2 0 0  0 0 2 0  1 0 0 1
//! set gl_LightSource[1].spotCutoff 10
//! set gl_Fog.color 1 0 0 2
//! expect 0.5 1 0 1  13 4 6 21
