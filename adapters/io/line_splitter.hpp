#pragma once

#include <string>
#include <string_view>

namespace workbench::io {

/// Cuts a byte stream into lines that end in LF or CRLF.
class line_splitter {
public:
  explicit line_splitter(size_t max_line_bytes) : max_line_bytes_{max_line_bytes} {}

  /// Calls `on_line` for each line that `bytes` completes. False when a line is too long.
  template <class OnLine>
  bool feed(std::string_view bytes, OnLine on_line) {
    while (!bytes.empty()) {
      auto end = bytes.find('\n');
      auto piece = bytes.substr(0, end);
      if (unfinished_.size() + piece.size() > max_line_bytes_) {
        std::string{}.swap(unfinished_);
        return false;
      }
      if (end == std::string_view::npos) {
        unfinished_ += piece;
        break;
      }
      std::string joined;
      if (!unfinished_.empty()) {
        joined.swap(unfinished_);
        piece = joined += piece;
      }
      on_line(piece.substr(0, piece.size() - (piece.ends_with('\r') ? 1 : 0)));
      bytes.remove_prefix(end + 1);
    }
    return true;
  }

  /// What has come since the last line end.
  std::string_view unfinished() const { return unfinished_; }

private:
  size_t max_line_bytes_;
  std::string unfinished_;
};

} // namespace workbench::io
