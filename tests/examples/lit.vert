#version 300 es
uniform Scene {
  mat4 viewProjection;
  vec3 lightDirection;
};
uniform mat4 bones[16];

in vec3 position;
in vec3 normal;
in float bone;
out float light;

void main() {
  mat4 model = bones[int(bone)];  // The page chooses this index.
  light = max(dot(mat3(model) * normal, lightDirection), 0.0);
  gl_Position = viewProjection * model * vec4(position, 1.0);
}
