#include <glvet/glvet.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const char* source = "void main() { gl_Position = vec4(1); }";
  glvet_options* options = glvet_options_create();
  glvet_options_set_target(options, "glsl330", strlen("glsl330"));
  glvet_compiler* compiler = glvet_compiler_create_sandboxed(NULL, 0);
  glvet_result* shader = glvet_compile(compiler, options, GLVET_VERTEX, source, strlen(source));
  const glvet_status status = glvet_result_status(shader);
  puts(status == GLVET_VALID ? glvet_result_code(shader, GLVET_VERTEX, NULL) : glvet_result_log(shader, NULL));
  glvet_result_destroy(shader);
  glvet_compiler_destroy(compiler);
  glvet_options_destroy(options);
  return status;
}
