// The runner reads each line as "::COMMAND KEY=VALUE,...::MESSAGE", so nothing in a name or a message may end a part.
#include <algorithm>

#include "findings.h"
#include "terminal.h"
#include "words.h"

namespace project {
namespace {

constexpr std::string_view kInMessage = "%\r\n";
constexpr std::string_view kInProperty = "%\r\n:,";

// The runner decodes no other control, and its log is a terminal.
std::string escape(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char byte : text) {
    if (special.find(byte) != std::string_view::npos) {
      escaped += percent_encoded(byte);
    } else {
      escaped += static_cast<unsigned char>(byte) < ' ' || byte == '\x7F' ? '?' : byte;
    }
  }
  return escaped;
}

std::string place_of(const Remark& remark) {
  if (!remark.region) return printable(remark.file);
  const Position start = remark.region->start;
  return printable(remark.file) + ":" + std::to_string(start.line) + ":" + std::to_string(start.column);
}

// The last column is inside the range here, and a range of several lines may have no columns.
std::string properties_of(const Region& region) {
  const auto [start, end] = region;
  const std::string lines = ",line=" + std::to_string(start.line) + ",endLine=" + std::to_string(end.line);
  if (start.line != end.line) return lines;
  return lines + ",col=" + std::to_string(start.column) +
         ",endColumn=" + std::to_string(std::max(start.column, end.column - 1));
}

}  // namespace

std::string github_report(const std::vector<Finding>& findings) {
  std::string report;
  for (const Finding& finding : findings) {
    // The job's log shows only the message, so that repeats the place.
    std::string message = place_of(finding) + ": " + printable(finding.message);
    for (const Remark& note : finding.notes) message += "\n" + place_of(note) + ": note: " + printable(note.message);
    report.append(finding.severity == glvet::Severity::Error ? "::error" : "::warning")
        .append(" file=" + escape(finding.file, kInProperty))
        .append(finding.region ? properties_of(*finding.region) : "")
        .append(finding.rule.empty() ? ",title=glvet" : ",title=glvet " + escape(finding.rule, kInProperty))
        .append("::" + escape(message, kInMessage) + "\n");
  }
  return report;
}

}  // namespace project
