// Reading a result: its status, log, code and diagnostics.
#include <utility>

#include "handles.h"

using namespace glvet;

namespace {

static_assert(same_value(GLVET_REFUSED, Status::Refused) && same_value(GLVET_FAILED, Status::Failed));
static_assert(same_value(GLVET_WARNING, Severity::Warning) && same_value(GLVET_NOTE, Severity::Note));

// glvet_diagnostic is never defined: it is a Diagnostic's public name.
const Diagnostic& unwrap(const glvet_diagnostic* handle) { return *reinterpret_cast<const Diagnostic*>(handle); }

std::string_view text_of(const Diagnostic& diagnostic, glvet_diagnostic_key key) {
  switch (key) {
    case GLVET_DIAGNOSTIC_NAME: return diagnostic_name(diagnostic.kind);
    case GLVET_DIAGNOSTIC_MESSAGE: return diagnostic.message;
    case GLVET_DIAGNOSTIC_TOKEN: return diagnostic.token;
    default: return {};
  }
}

}  // namespace

glvet_result::glvet_result(Reply from_engine) : reply(std::move(from_engine)), log(info_log(reply.diagnostics)) {
  if (!reply.reason.empty()) log.append("ERROR: ").append(reply.reason).append("\n");
}

void glvet_result_destroy(glvet_result* result) { delete result; }

glvet_status glvet_result_status(const glvet_result* result) {
  return static_cast<glvet_status>(result ? result->reply.status : Status::Misuse);
}

const char* glvet_result_log(const glvet_result* result, size_t* length) {
  return text_out(result ? result->log : std::string_view(), length);
}

const char* glvet_result_code(const glvet_result* result, glvet_stage stage, size_t* length) {
  if (glvet_result_status(result) != GLVET_VALID || !is_up_to(stage, GLVET_FRAGMENT)) return text_out({}, length);
  const std::optional<Output>& output = result->reply.output_of(static_cast<Stage>(stage));
  return text_out(output ? output->bytes : std::string_view(), length);
}

int64_t glvet_result_number(const glvet_result* result, glvet_result_key key) {
  if (!result || !result->origin) return 0;
  const Reply& reply = result->reply;
  if (key == GLVET_RESULT_POOL_BYTES) return static_cast<int64_t>(reply.pool_bytes);
  if (reply.status != Status::Valid) return 0;
  switch (key) {
    case GLVET_RESULT_VERSION: return info(reply.shader.version).number;
    case GLVET_RESULT_VIEW_COUNT: return reply.shader.view_count;
    case GLVET_RESULT_ENABLES_DRAW_BUFFERS: return reply.shader.enables_draw_buffers;
    default: return 0;
  }
}

size_t glvet_result_diagnostic_count(const glvet_result* result) {
  return result ? result->reply.diagnostics.size() : 0;
}

const glvet_diagnostic* glvet_result_diagnostic(const glvet_result* result, size_t index) {
  if (index >= glvet_result_diagnostic_count(result)) return nullptr;
  return reinterpret_cast<const glvet_diagnostic*>(&result->reply.diagnostics[index]);
}

const char* glvet_diagnostic_text(const glvet_diagnostic* diagnostic, glvet_diagnostic_key key, size_t* length) {
  return text_out(diagnostic ? text_of(unwrap(diagnostic), key) : std::string_view(), length);
}

int64_t glvet_diagnostic_number(const glvet_diagnostic* diagnostic, glvet_diagnostic_key key) {
  if (!diagnostic) return 0;
  const Diagnostic& item = unwrap(diagnostic);
  switch (key) {
    case GLVET_DIAGNOSTIC_SEVERITY: return static_cast<int64_t>(diagnostic_severity(item.kind));
    case GLVET_DIAGNOSTIC_STAGE: return static_cast<int64_t>(item.stage);
    case GLVET_DIAGNOSTIC_OFFSET: return item.range.offset;
    case GLVET_DIAGNOSTIC_LENGTH: return item.range.length;
    case GLVET_DIAGNOSTIC_LINE: return item.range.line;
    case GLVET_DIAGNOSTIC_COLUMN: return item.range.column;
    case GLVET_DIAGNOSTIC_END_LINE: return item.range.end_line;
    case GLVET_DIAGNOSTIC_END_COLUMN: return item.range.end_column;
    default: return 0;
  }
}
