// Attributes that share a location read the same array, and pixel centres may be whole numbers.
//! request {"spec": "desktop"}
//! skip glsl120 glsl130 glsl140 glsl150
//! vertex
#version 330
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 wide;
layout(location = 1) in vec2 narrow;
uniform bool is_wide;
out vec2 value;
void main() {
  gl_Position = position;
  value = is_wide ? wide.zw : narrow;
}
//! fragment
#version 330
layout(pixel_center_integer) in vec4 gl_FragCoord;
in vec2 value;
out vec4 color;
void main() { color = vec4(value, gl_FragCoord.xy); }
//! set wide 1 2 3 4
//! set narrow 1 2 3 4
//! expect 1 2 0 0
//! set is_wide 1
//! expect 3 4 0 0
