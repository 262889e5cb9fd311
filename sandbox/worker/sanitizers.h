#pragma once

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

namespace glvet::sandbox {

// These runtimes reserve terabytes of addresses, make system calls of their own and report on standard error.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || __has_feature(address_sanitizer) || \
    __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

}  // namespace glvet::sandbox
