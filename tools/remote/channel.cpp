#include "tools/remote/channel.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <system_error>

namespace landfall::remote {
namespace {

/// Above any command line that Linux accepts.
constexpr size_t kLargestMessage = 16 << 20;

std::string with_length(const std::string& bytes) {
  const uint32_t length = htonl(bytes.size());
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + bytes;
}

size_t length_at(std::string_view bytes) {
  uint32_t length = 0;
  bytes.copy(reinterpret_cast<char*>(&length), sizeof length);
  return ntohl(length);
}

}  // namespace

void Channel::send(const Message& message) const {
  std::string body(1, static_cast<char>(message.kind));
  for (const std::string& field : message.fields) {
    body += with_length(field);
  }
  if (!write_all(output_, with_length(body))) {
    throw Disconnected();
  }
}

Message Channel::receive() const {
  const size_t size = length_at(read_exactly(sizeof(uint32_t)));
  if (size == 0 || size > kLargestMessage) {
    throw std::runtime_error("another program writes to the connection");
  }
  const std::string body = read_exactly(size);
  Message message{static_cast<Kind>(body.front())};
  for (std::string_view rest = std::string_view(body).substr(1); !rest.empty();) {
    message.fields.emplace_back(rest.substr(sizeof(uint32_t), length_at(rest)));
    rest.remove_prefix(sizeof(uint32_t) + message.fields.back().size());
  }
  if (message.kind == Kind::Failure) {
    throw std::runtime_error(message.text(0));
  }
  return message;
}

void Channel::send_contents(const std::string& file) const {
  std::ifstream stream(file, std::ios::binary);
  std::string chunk(kChunkSize, '\0');
  while (stream.read(chunk.data(), kChunkSize).gcount() > 0) {
    send({Kind::Data, {chunk.substr(0, stream.gcount())}});
  }
  if (stream.bad()) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + file);
  }
  send({Kind::End});
}

void Channel::receive_contents(const std::string& file) const {
  std::ofstream stream(file, std::ios::binary);
  for (Message message = receive(); stream && message.kind == Kind::Data; message = receive()) {
    stream << message.text(0);
  }
  if (!stream.flush()) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file);
  }
}

std::string Channel::read_exactly(size_t size) const {
  std::string bytes(size, '\0');
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(input_, bytes.data() + done, size - done);
    if (count <= 0) {
      throw Disconnected();
    }
    done += count;
  }
  return bytes;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd writable{descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else {
      return false;
    }
  }
  return true;
}

std::string read_some(int descriptor) {
  std::string bytes(kChunkSize, '\0');
  bytes.resize(std::max<ssize_t>(0, read(descriptor, bytes.data(), bytes.size())));
  return bytes;
}

int checked(int result, const std::string& what) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), what);
  }
  return result;
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  reader = ends[0];
  writer = ends[1];
}

std::string signal_name(int number) {
  const auto* const found = std::ranges::find(kSignals, number, &NamedSignal::number);
  return found == kSignals.end() ? "" : std::string(found->name);
}

int signal_number(std::string_view name) {
  const auto* const found = std::ranges::find(kSignals, name, &NamedSignal::name);
  return found == kSignals.end() ? 0 : found->number;
}

sigset_t forwarded_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const NamedSignal& signal : kSignals) {
    if (signal.is_forwarded) {
      sigaddset(&signals, signal.number);
    }
  }
  return signals;
}

int watch_signals(const sigset_t& signals) {
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  return checked(signalfd(-1, &signals, SFD_CLOEXEC), "cannot watch signals");
}

int next_signal(int descriptor) {
  signalfd_siginfo information{};
  checked(read(descriptor, &information, sizeof information), "cannot read a signal");
  return information.ssi_signo;
}

}  // namespace landfall::remote
