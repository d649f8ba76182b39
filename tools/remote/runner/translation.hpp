#pragma once

#include "tools/remote/runner/shipment.hpp"

namespace landfall::remote {

/// Finds this machine's paths in a command line, adds them to a shipment, and makes them lead to their copies.
class Translation {
 public:
  Translation(Shipment& shipment, std::string board_root, fs::path working_folder)
      : shipment_(shipment), board_root_(std::move(board_root)), working_folder_(std::move(working_folder)) {}

  /// A path is the whole word or, as in -Dx=/a, @/a and /a:/b/*, a part of it.
  std::string of_word(std::string_view word) { return translate(word, ":=,@"); }

  /// The same for several words in one, as JAVA_TOOL_OPTIONS has them.
  std::string of_words(std::string_view words) { return translate(words, ":=,@ \"'"); }

 private:
  std::string translate(std::string_view text, std::string_view separators);
  std::string_view path_at_start(std::string_view text, std::string_view separators) const;
  fs::path absolute(std::string_view path) const;

  Shipment& shipment_;
  std::string board_root_;
  fs::path working_folder_;
};

}  // namespace landfall::remote
