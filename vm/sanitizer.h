/* RN_IS_SANITIZED is 1 under the address sanitizer, which GCC and Clang announce in different ways. */
#pragma once

#if defined(__SANITIZE_ADDRESS__)
#define RN_IS_SANITIZED 1
#elif defined(__has_feature)
#define RN_IS_SANITIZED __has_feature(address_sanitizer)
#else
#define RN_IS_SANITIZED 0
#endif
