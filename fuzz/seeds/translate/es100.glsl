#extension GL_EXT_draw_buffers : enable
#extension GL_OES_standard_derivatives : enable
precision mediump float;
struct Light { vec3 color; float weights[2]; };
uniform Light lights[2];
uniform sampler2D maps[2];
varying vec2 v;
const mat2 turn = mat2(0.0, 1.0, -1.0, 0.0) * 2.0;
float scale = lights[0].weights[1];
float bump(inout float x, out vec2 y) { if (x > 1.0) return x++; y = dFdx(v); }
void main() {
  float sum;
  vec2 t;
  for (int i = 0; i < 2; i++) {
    sum += texture2D(maps[i], turn * v).r * lights[i].weights[i + 1];
    if (sum > scale && bump(sum, t.yx) < 0.5) continue;
  }
  gl_FragData[1] = sum < 0.0 ? vec4(t, -sum, atan(t.x, t.y)) : vec4(turn);
}
