// Replies, for `batch` and for --json: each is one line of ASCII.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "../job.h"

namespace project {

std::string json_report(const std::optional<std::string>& id, const Job& job, const Outcome& outcome);
// `file` is empty unless the error is about one file.
std::string json_error(const std::optional<std::string>& id, std::string_view why, std::string_view file = {});

}  // namespace project
