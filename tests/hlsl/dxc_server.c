/* A Windows program, for Wine, that has DXC compile one shader after another, as shader_tool.py describes. It is built
 * without Windows' headers or a C library, so it declares the little that it needs. */
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t a;
  uint16_t b, c;
  uint8_t d[8];
} Guid;

typedef struct {
  const void* text;
  size_t size;
  uint32_t code_page;
} Source;

/* A COM object starts with its table of methods. */
typedef void (*Method)(void);
typedef struct {
  Method* methods;
} Object;
enum { kRelease = 2, kCompile = 3, kGetStatus = 3, kGetErrorBuffer = 5, kGetBufferPointer = 3, kGetBufferSize = 4 };
#define CALL(result, object, method, ...) ((result(*)(__VA_ARGS__))(object)->methods[method])

void* GetStdHandle(int32_t which);
int ReadFile(void* file, void* data, uint32_t size, uint32_t* done, void* overlapped);
int WriteFile(void* file, const void* data, uint32_t size, uint32_t* done, void* overlapped);
void ExitProcess(uint32_t status);
int32_t DxcCreateInstance(const Guid* class_id, const Guid* interface_id, Object** made);

static const Guid kCompilerClass = {0x73E22D93, 0xE6CE, 0x47F3, {0xB5, 0xBF, 0xF0, 0x66, 0x4F, 0x39, 0xC1, 0xB0}};
static const Guid kCompiler3 = {0x228B4687, 0x5A6A, 0x4730, {0x90, 0x0C, 0x97, 0x02, 0xB2, 0x20, 0x3F, 0x54}};
static const Guid kResult = {0x58346CDA, 0xDDE7, 0x4497, {0x94, 0x61, 0x6F, 0x87, 0xAF, 0x5E, 0x06, 0x59}};
enum { kInput = -10, kOutput = -11, kUtf8 = 65001 };

static char code[64 << 20];

static int read_all(void* data, uint32_t size) {
  for (uint32_t done = 0; size > 0; size -= done, data = (char*)data + done) {
    if (!ReadFile(GetStdHandle(kInput), data, size, &done, NULL) || done == 0) return 0;
  }
  return 1;
}

static void write_all(const void* data, uint32_t size) {
  uint32_t done = 0;
  if (size > 0 && !WriteFile(GetStdHandle(kOutput), data, size, &done, NULL)) ExitProcess(1);
}

static void compile(Object* compiler, uint32_t is_vertex, uint32_t size) {
  const wchar_t* arguments[] = {L"-HV", L"2018", L"-no-warnings", L"-T", is_vertex ? L"vs_6_0" : L"ps_6_0"};
  const Source source = {code, size, kUtf8};
  Object* result = NULL;
  Object* log = NULL;
  int32_t status = -1;
  if (CALL(int32_t, compiler, kCompile, Object*, const Source*, const wchar_t**, uint32_t, void*, const Guid*,
           Object**)(compiler, &source, arguments, sizeof arguments / sizeof *arguments, NULL, &kResult, &result) < 0) {
    ExitProcess(1);
  }
  CALL(int32_t, result, kGetStatus, Object*, int32_t*)(result, &status);
  CALL(int32_t, result, kGetErrorBuffer, Object*, Object**)(result, &log);
  const uint32_t header[] = {status >= 0, log ? (uint32_t)CALL(size_t, log, kGetBufferSize, Object*)(log) : 0};
  write_all(header, sizeof header);
  if (log) {
    write_all(CALL(void*, log, kGetBufferPointer, Object*)(log), header[1]);
    CALL(uint32_t, log, kRelease, Object*)(log);
  }
  CALL(uint32_t, result, kRelease, Object*)(result);
}

void start(void) {
  Object* compiler = NULL;
  if (DxcCreateInstance(&kCompilerClass, &kCompiler3, &compiler) < 0) ExitProcess(1);
  uint32_t header[2];
  while (read_all(header, sizeof header) && header[1] <= sizeof code && read_all(code, header[1])) {
    compile(compiler, header[0], header[1]);
  }
  ExitProcess(0);
}
