// Runs one program on a board, where an emulator would run it here: landfall_remote DESCRIPTION [PROGRAM ARGUMENTS...]
// Without a program it only checks that the board can run the port. docs/boards.md says what is copied.
#include <unistd.h>

#include <algorithm>

#include "tools/landfall/error.hpp"
#include "tools/remote/runner/relay.hpp"
#include "tools/remote/runner/session.hpp"
#include "tools/remote/runner/translation.hpp"

namespace landfall::remote {
namespace {

/// As ssh's own.
constexpr int kRunnerFailed = 255;

/// What cmake/remote.cmake writes.
struct Description {
  explicit Description(const fs::path& file) {
    for (const auto& [key, value] : tool::parse_key_values(tool::read_file(file))) {
      values.emplace(key, value);
    }
    if (!values.contains("remote")) {
      throw tool::Error("{} does not describe a board", file.string());
    }
  }

  const std::string& one(const std::string& key) const { return values.find(key)->second; }

  std::vector<fs::path> all(const std::string& key) const {
    std::vector<fs::path> paths;
    for (auto [entry, end] = values.equal_range(key); entry != end; ++entry) {
      paths.emplace_back(entry->second);
    }
    return paths;
  }

  std::multimap<std::string, std::string> values;
};

/// The rest of this machine's environment describes this machine, and may hold secrets.
bool is_passed_on(const std::string& name) {
  tool::Words names{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH",
                    "LD_LIBRARY_PATH",   "LANDFALL_HOME",    "LANG",          "TZ"};
  tool::append(names, tool::split(tool::environment_variable("LANDFALL_REMOTE_ENV"), ", "));
  return std::ranges::count(names, name) > 0 || name.starts_with("LC_") || name.starts_with("GTEST_");
}

std::vector<Message> variables(Translation& translation) {
  std::vector<Message> messages;
  for (char** variable = environ; *variable != nullptr; variable++) {
    const std::string text = *variable;
    const std::string name = text.substr(0, text.find('='));
    if (is_passed_on(name)) {
      const std::string value = tool::environment_variable(name.c_str());
      const bool holds_options = name.ends_with("_OPTIONS");
      messages.push_back(
          {Kind::Variable, {name, holds_options ? translation.of_words(value) : translation.of_word(value)}});
    }
  }
  return messages;
}

/// Returns the program's path without the image's wrapping. The libraries beside it go too, since it may load them.
fs::path add_program(Shipment& shipment, fs::path program) {
  if (program.extension() == ".wrapped") {
    return program.replace_filename(program.stem().string().substr(1));
  }
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(program.parent_path(), no_folder)) {
    if (entry.path().extension() == ".so") {
      shipment.add(fs::absolute(entry.path()).lexically_normal());
    }
  }
  return program;
}

Message run_on_board(const Channel& channel, const Description& description, tool::Words words) {
  const std::string root = channel.receive().text(0);
  const fs::path folder = fs::current_path();
  Shipment shipment(description.all("jdk"));
  shipment.add_empty_folder(folder);
  const bool has_folder = shipment.add(folder);
  Translation translation(shipment, root, folder);
  translation.of_word(tool::environment_variable("LANDFALL_REMOTE_COPY"));
  const fs::path program = add_program(shipment, words.front());
  words.front() = program;
  std::ranges::transform(words, words.begin(), [&](const std::string& word) { return translation.of_word(word); });
  const std::vector<Message> environment = variables(translation);
  shipment.add_libraries(description.all("library"), program);

  shipment.send(channel);
  for (const Message& variable : environment) {
    channel.send(variable);
  }
  channel.send(start_message(root + folder.string(), words));
  Message message = relay(channel);
  for (; message.kind != Kind::Exit; message = channel.receive()) {
    shipment.apply(channel, message);
  }
  if (!has_folder && message.number(0) != 0) {
    tool::report_progress(fmt::format("of {}, only the files that arguments name were on the board", folder.string()));
  }
  return message;
}

/// Why the agent stopped listening, if it said so.
std::string last_words(const Channel& channel) {
  try {
    while (true) {
      channel.receive();
    }
  } catch (const std::exception& error) {
    return error.what();
  }
}

int run(const Description& description, const tool::Words& words) {
  Session session(tool::Board(description.one("remote")), description.one("agent"), description.one("port"));
  if (words.empty()) {
    session.channel().receive();
    return 0;
  }
  try {
    const Message exit = run_on_board(session.channel(), description, words);
    session.end();
    if (const std::string file = tool::environment_variable(tool::kCostFileVariable); !file.empty()) {
      tool::write_file(file, fmt::format("{} {}\n", exit.text(2), exit.text(3)));
    }
    exit_like(exit);
  } catch (const Disconnected&) {
    const std::string cause = last_words(session.channel());
    throw tool::Error("{}", tool::on_one_line(cause + '\n' + session.end()));
  }
}

}  // namespace
}  // namespace landfall::remote

int main(int argc, char** argv) {
  using namespace landfall;
  std::signal(SIGPIPE, SIG_IGN);
  std::string subject = "usage";
  try {
    if (argc < 2) {
      throw tool::Error("landfall_remote DESCRIPTION [PROGRAM ARGUMENTS...]");
    }
    const remote::Description description(argv[1]);
    subject = description.one("remote");
    return remote::run(description, tool::Words(argv + 2, argv + argc));
  } catch (const std::exception& error) {
    tool::report_progress(fmt::format("{}: {}", subject, error.what()));
    return remote::kRunnerFailed;
  }
}
