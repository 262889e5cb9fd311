// The worker's ends of the pipes. Both calls block, and exit the process if the broker is gone.
#pragma once

#include <string_view>

#include "wire/frame.h"

namespace glvet::sandbox {

void send_frame(std::string_view frame);
void receive_frame(Inbox& inbox);

}  // namespace glvet::sandbox
