/** @import { Settings } from './state.js' */

const TRIANGLE = `attribute vec2 position;
varying vec2 uv;

void main() {
  uv = position * 0.5 + 0.5;
  gl_Position = vec4(position, 0.0, 1.0);
}
`;

/** @type {Record<string, { vertex: string, fragment: string, settings: Partial<Settings> }>} */
export const EXAMPLES = {
  Ripples: {
    settings: {},
    vertex: `#version 300 es
in vec2 position;
out vec2 uv;

void main() {
  uv = position * 0.5 + 0.5;
  gl_Position = vec4(position, 0.0, 1.0);
}
`,
    fragment: `#version 300 es
precision highp float;
uniform float time;
uniform vec2 resolution;
in vec2 uv;
out vec4 color;

void main() {
  vec2 p = (uv - 0.5) * resolution / resolution.y;
  float wave;  // Never set, so it is zeroed.
  for (float i = 0.0; i < 3.0; i++) {
    vec2 drop = 0.3 * sin(vec2(0, 1.6) + 2.1 * i);
    wave += sin(40.0 * distance(p, drop) - 2.0 * time);
  }
  vec3 hue = vec3(1.0, 0.7, 0.0) + 0.35 * wave + 1.1;
  color = vec4(0.6 + 0.5 * cos(hue), 1.0);
}
`,
  },

  'Skinned mesh': {
    settings: {},
    vertex: `#version 300 es
uniform Scene {
  mat4 viewProjection;
  vec3 sun;
};
uniform mat4 bones[16];
in vec3 position, normal;
in float bone;
out float light;

void main() {
  // The page chooses this index, so it is clamped.
  mat4 model = bones[int(bone)];
  light = max(dot(mat3(model) * normal, sun), 0.0);
  gl_Position = viewProjection * model * vec4(position, 1);
}
`,
    fragment: `#version 300 es
precision mediump float;
uniform vec3 palette[4];
uniform int bands;
in float light;
out vec4 color;

void main() {
  // The page may set bands to 0, so this is guarded.
  int band = int(light * 100.0) / bands;
  color = vec4(palette[band], 1.0);
}
`,
  },

  'Common mistakes': {
    settings: { spec: 'webgl1' },
    vertex: TRIANGLE,
    fragment: `precision mediump float;
uniform vec3 tint;
varying vec2 uv;

void main() {
  float glow = 1 - length(uv - 0.5);
  vec3 color = tnit * glow;
  gl_FragColor = vec4(color, uv.z);
}
`,
  },

  'An extension': {
    settings: { spec: 'webgl1', target: 'essl300', extensions: ['OES_standard_derivatives'] },
    vertex: TRIANGLE,
    fragment: `// Take the extension away to see what a page without it gets.
#extension GL_OES_standard_derivatives : require
precision mediump float;
varying vec2 uv;

void main() {
  vec2 cell = uv * 16.0;
  vec2 edge = abs(fract(cell) - 0.5) / fwidth(cell);
  gl_FragColor = vec4(vec3(min(edge.x, edge.y)), 1.0);
}
`,
  },

  'Too big for a phone': {
    settings: { spec: 'webgl1', preset: 'minimum' },
    vertex: TRIANGLE,
    fragment: `// This fits the device "desktop", under Settings.
precision mediump float;
uniform vec4 lights[32];
varying vec2 uv;

void main() {
  float sum = 0.0;
  for (int i = 0; i < 32; i++) {
    sum += lights[i].w / distance(uv, lights[i].xy);
  }
  gl_FragColor = vec4(vec3(sum), 1.0);
}
`,
  },

  'OpenGL 2, to WebGL 2': {
    settings: { spec: 'desktop', target: 'essl300' },
    vertex: `#version 120
// The fixed-function state becomes ordinary attributes and uniforms.
void main() {
  vec3 normal = normalize(gl_NormalMatrix * gl_Normal);
  gl_FrontColor = gl_Color * max(dot(normal, gl_LightSource[0].position.xyz), 0);
  gl_TexCoord[0] = gl_MultiTexCoord0;
  gl_Position = ftransform();
}
`,
    fragment: `#version 120
uniform sampler2DRect texture;
uniform float gain = 2;

void main() {
  gl_FragColor = gain * gl_Color * texture2DRect(texture, gl_TexCoord[0].st);
}
`,
  },

  'Blur, in HLSL': {
    settings: { spec: 'webgl1', target: 'hlsl' },
    vertex: TRIANGLE,
    fragment: `precision mediump float;
uniform sampler2D image;
uniform vec2 stride;
varying vec2 uv;

void main() {
  vec4 sum;  // Never set, so it is zeroed.
  for (int i = -2; i <= 2; i++) {
    sum += texture2D(image, uv + stride * float(i));
  }
  gl_FragColor = sum / 5.0;
}
`,
  },
};
