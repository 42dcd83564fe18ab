#pragma once

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <string>
#include <string_view>

namespace workbench {

inline std::string sha256_hex(std::string_view bytes) {
  // Looking the algorithm up costs more than hashing a tool's definition, so it is done once.
  static const auto* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, algorithm, nullptr);
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  hex.reserve(2 * digest.size());
  for (unsigned byte : digest)
    (hex += digits[byte >> 4U]) += digits[byte & 15U];
  return hex;
}

} // namespace workbench
