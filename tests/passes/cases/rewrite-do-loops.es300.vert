#version 300 es
void main() {
  do {
    if (gl_Position.x++ > 2.0) continue;
  } while (gl_Position.y++ < 4.0);
}

//! output
#version 300 es

void main() {
  gl_Position = vec4(0.0);
  for (bool _l0 = true; _l0 ? true : gl_Position.y++ < 4.0; _l0 = false) {
    if (gl_Position.x++ > 2.0) {
      continue;
    }
  }
}
