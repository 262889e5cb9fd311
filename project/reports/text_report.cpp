#include "text_report.h"

#include <algorithm>
#include <array>

#include "terminal.h"
#include "words.h"

namespace project {
namespace {

// How many bytes of a long line are shown on each side of the caret.
constexpr size_t kContext = 100;

bool continues_character(std::string_view text, size_t at) { return at < text.size() && (text[at] & 0xC0) == 0x80; }

// Moves forward by no more than a character's length, whatever the bytes are.
size_t character_start(std::string_view text, size_t at) {
  for (int step = 0; step < 3 && continues_character(text, at); ++step) ++at;
  return at;
}

// The source line, and under it a caret with the rest of the range underlined.
std::string excerpt(std::string_view source, const Message& message) {
  const size_t at = std::min<size_t>(message.offset, source.size());
  const size_t line_start = at - std::min<size_t>(message.column - 1, at);
  const size_t start = at - line_start > kContext ? character_start(source, at - kContext) : line_start;
  const std::string_view ahead = source.substr(at, character_start(source, at + kContext) - at);
  const std::string_view rest = ahead.substr(0, ahead.find_first_of("\r\n"));
  const size_t marked = std::min(character_start(rest, message.length), rest.size());

  Shown line;
  if (start > line_start) show("...", line);
  show(source.substr(start, at - start), line);
  const size_t caret = line.width;
  show(rest.substr(0, marked), line);
  std::string underline(std::max<size_t>(line.width - caret, 1), '~');
  underline.front() = '^';
  show(rest.substr(marked), line);
  if (const std::string_view next = source.substr(at + rest.size(), 1); !next.empty() && next != "\n" && next != "\r") {
    show("...", line);
  }

  std::string number = std::to_string(message.line);
  number.insert(0, 5 - std::min<size_t>(number.size(), 5), ' ');
  return number + " | " + line.text + "\n" + std::string(number.size(), ' ') + " | " + std::string(caret, ' ') +
         styled(Style::Caret, underline) + "\n";
}

std::string headline(const std::string& place, glvet::Severity severity, std::string_view message) {
  constexpr std::array kStyles = {Style::Error, Style::Warning, Style::Note};
  return styled(Style::Strong, printable(place) + ":") + " " +
         styled(kStyles[static_cast<size_t>(severity)], std::string(word(severity)) + ":") + " " +
         styled(Style::Strong, printable(message));
}

std::string describe(const Message& message, const Job& job, const std::string& whole) {
  const bool has_line = message.line != 0;
  const std::string place =
      file_name_of(message, job) + ":" + std::to_string(message.line) + ":" + std::to_string(message.column);
  std::string text = headline(has_line ? place : whole, message.severity, message.text);
  if (message.severity != glvet::Severity::Note) text.append(" [").append(message.name).append("]");
  return text + "\n" + (has_line ? excerpt(file_text_of(message, job), message) : "");
}

// `whole` names the files that the result is about.
std::string describe(const glvet::Result& result, const std::vector<Message>& messages, const Job& job,
                     const std::string& whole) {
  if (result.status() > glvet::Status::Refused) {
    const std::string_view reason = result.log().substr(0, result.log().find('\n'));
    return headline(whole, glvet::Severity::Error, std::string("glvet itself failed: ").append(reason)) + "\n";
  }
  std::string text;
  for (const Message& message : messages) text += describe(message, job, whole);
  return text;
}

using Row = std::array<std::string, 4>;

std::string table(const std::vector<Row>& rows) {
  constexpr size_t kWidest = 48;  // One long name must not pad every row.
  std::array<size_t, Row().size()> widths{};
  for (const Row& row : rows) {
    for (size_t cell = 0; cell < row.size(); ++cell) widths[cell] = std::clamp(row[cell].size(), widths[cell], kWidest);
  }
  std::string text;
  for (const Row& row : rows) {
    for (size_t cell = 0; cell < row.size(); ++cell) {
      text.append("  ").append(row[cell]).append(widths[cell] - std::min(row[cell].size(), kWidest), ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

Row row_of(const glvet::Variable& variable) {
  std::string type(variable.type());
  if (variable.size() > 1) type += '[' + std::to_string(variable.size()) + ']';
  return {std::string(variable.name()), type, std::string(variable.mapped_name()),
          variable.location() >= 0 ? "location " + std::to_string(variable.location()) : ""};
}

void add_block(const glvet::Variable& block, std::vector<Row>& rows) {
  rows.push_back(
      {std::string(block.name()), "block", std::string(block.mapped_name()), std::to_string(block.size()) + " bytes"});
  for (const glvet::Variable& member : block.fields()) {
    Row& row = rows.emplace_back(row_of(member));
    row.front().insert(0, 2, ' ');
    row.back() = "offset " + std::to_string(member.offset());
    if (member.array_stride() != 0) row.back() += ", array stride " + std::to_string(member.array_stride());
    if (member.matrix_stride() != 0) row.back() += ", matrix stride " + std::to_string(member.matrix_stride());
    if (member.row_major()) row.back() += ", row major";
  }
}

}  // namespace

std::string text_diagnostics(const Job& job, const Outcome& outcome) {
  std::string text;
  std::string all_names;
  for (size_t index = 0; index < job.sources.size(); ++index) {
    text += describe(outcome.stages[index], outcome.messages[index], job, job.sources[index].name);
    all_names.append(index > 0 ? ", " : "").append(job.sources[index].name);
  }
  return outcome.program ? text + describe(*outcome.program, outcome.messages.back(), job, all_names) : text;
}

std::string text_reflection(const glvet::Program& program) {
  std::string text;
  for (const ListWords& words : kLists) {
    std::vector<Row> rows;
    for (const glvet::Variable& variable : program.variables(words.list)) {
      if (words.list == glvet::List::UniformBlocks) {
        add_block(variable, rows);
      } else {
        Row& row = rows.emplace_back(row_of(variable));
        if (!variable.active()) row.back() += row.back().empty() ? "inactive" : ", inactive";
      }
    }
    if (!rows.empty()) text.append(words.heading).append(":\n").append(table(rows));
  }
  return text.empty() ? "no variables are used\n" : text;
}

std::string text_registers(const Job& job, const Outcome& outcome) {
  const auto section = [](const std::string& heading, const glvet::Result& result, glvet::List list) {
    std::vector<Row> rows;
    for (const glvet::Variable& range : result.variables(list)) {
      const char letter = std::string_view("bics")[static_cast<size_t>(range.register_set())];
      std::string registers = letter + std::to_string(range.first_register());
      if (range.register_count() > 1)
        registers +=
            ('-' + std::string(1, letter)) + std::to_string(range.first_register() + range.register_count() - 1);
      rows.push_back({std::string(range.name()), registers,
                      range.first_element() > 0 ? "from element " + std::to_string(range.first_element()) : ""});
    }
    return rows.empty() ? "" : heading + ":\n" + table(rows);
  };
  std::string text = section("registers", *outcome.program, glvet::List::Registers);
  for (size_t index = 0; index < job.sources.size(); ++index) {
    text += section(word(job.sources[index].stage) + std::string(" constants"), outcome.stages[index],
                    glvet::List::Constants);
  }
  return text;
}

std::string text_error(std::string_view why) { return headline("glvet", glvet::Severity::Error, why) + "\n"; }

}  // namespace project
