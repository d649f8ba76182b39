#include "tools/landfall/object_checks/sequences.hpp"

#include <fmt/ranges.h>

#include "tools/landfall/object_checks/decoder.hpp"

namespace landfall::tool::object_checks {
namespace {

using Indexes = std::vector<size_t>;

class NotAtomic : public Error {
 public:
  using Error::Error;
};

bool is_on_target(const Event& event) {
  return event.is_access() && event.place == Place::Target;
}

bool is_on_global(const Event& event) {
  return event.is_access() && (event.place == Place::Table || event.place == Place::Global);
}

EventSet only(size_t index) {
  return EventSet{1} << index;
}

/// Reads one path of a primitive.
class PathReader {
 public:
  PathReader(const Primitive& primitive, const Path& path, const std::vector<Path>& all, Implementation& found)
      : primitive_(primitive), path_(path), all_(all), found_(found), targets_(where(0, path.size(), is_on_target)) {}

  void read() {
    for (const Event& event : path_) {
      if (event.kind == Kind::Bulk) {
        throw NotAtomic("`{}` may move the value in pieces", event.text());
      }
      if (event.is_access() && event.place == Place::Unknown) {
        throw NotUnderstood("it is not known what `{}` accesses", event.text());
      }
    }
    if (primitive_.operation == Operation::Barrier) {
      oblige(cut(0, path_.size(), {}));
    } else if (targets_.empty()) {
      if (std::ranges::any_of(path_,
                              [](const Event& event) { return event.is_access() && event.place == Place::Table; })) {
        throw NotUnderstood("its accesses to the target cannot be told from those to a table");
      }
      throw NotAtomic("it can return without any access to its target");
    } else if (!read_locked() && !read_validated()) {
      read_direct();
    }
  }

 private:
  template <typename Test>
  Indexes where(size_t from, size_t to, Test test) const {
    Indexes indexes;
    for (size_t index = from; index < to; index++) {
      if (test(path_[index])) {
        indexes.push_back(index);
      }
    }
    return indexes;
  }

  bool is_branched_on(EventSet events) const {
    return std::ranges::any_of(
        path_, [&](const Event& event) { return event.kind == Kind::Branch && (event.depends_on & events) == events; });
  }

  /// The events from `from` to `to` that order something, with `accesses` as those to the target.
  Sequence cut(size_t from, size_t to, const Indexes& accesses) const {
    EventSet loaded = 0;
    Sequence sequence;
    for (size_t index = from; index < to; index++) {
      Event event = path_[index];
      if (std::ranges::count(accesses, index) != 0) {
        loaded |= event.may_load() || event.rule->status_follows_load ? only(index) : 0;
        event.place = Place::Target;
      } else if (event.kind == Kind::Branch) {
        // One branch orders as much as any more.
        if ((event.depends_on & loaded) == 0 || std::ranges::count(sequence.events, Kind::Branch, &Event::kind) != 0) {
          continue;
        }
      } else if (event.kind != Kind::Barrier &&
                 (event.place == Place::Target || !event.ordering.fence_before || !event.ordering.fence_after)) {
        continue;
      }
      sequence.events.push_back(event);
    }
    return sequence;
  }

  void oblige(const Sequence& sequence) {
    const bool must_store = primitive_.operation == Operation::Store || primitive_.operation == Operation::Update;
    // A loop leaves without a store only on a path that its own comparison rules out.
    if (!must_store || sequence.stores()) {
      Promise promise = primitive_.promise;
      // A lock gives this, and an instruction that drops its result cannot show it.
      promise.indivisible &= found_.mechanism != Mechanism::Lock && (primitive_.has_result || !sequence.is_indivisible);
      found_.obligations.push_back({primitive_.name, promise, sequence});
    }
  }

  /// The access at the end of `accesses`, with the linked load that belongs to it.
  Indexes last_attempt(const Indexes& accesses) const {
    const size_t last = accesses.back();
    if (path_[last].kind != Kind::StoreConditional) {
      return {last};
    }
    if (accesses.size() < 2 || path_[accesses.end()[-2]].kind != Kind::LoadLinked) {
      throw NotAtomic("`{}` follows no linked load", path_[last].text());
    }
    return {accesses.end()[-2], last};
  }

  void require_retry(size_t index) const {
    const Event& attempt = path_[index];
    const auto tries_again = [&](const Path& path) {
      const auto first = std::ranges::find(path, attempt.position, &Event::position);
      return first != path.end() && std::any_of(first + 1, path.end(), [&](const Event& event) {
               return event.is_access() && event.place == attempt.place && event.kind == attempt.kind;
             });
    };
    if (!is_branched_on(only(index)) || std::ranges::none_of(all_, tries_again)) {
      throw NotAtomic("`{}` can fail, and is not tried again", attempt.text());
    }
  }

  /// Plain accesses between the taking of a lock and a store to it.
  bool read_locked() {
    const Indexes before = where(0, targets_.front(), is_on_global);
    const Indexes leaves =
        where(targets_.back(), path_.size(), [](const Event& e) { return is_on_global(e) && e.stores(); });
    const auto taken = std::ranges::find_if(before.rbegin(), before.rend(), [&](size_t index) {
      return path_[index].kind != Kind::Load && path_[index].kind != Kind::Store;
    });
    if (taken == before.rend() || leaves.empty()) {
      return false;
    }
    if (!path_[*taken].stores()) {
      throw NotAtomic("it can go on although `{}` found the lock taken", path_[*taken].text());
    }
    const Indexes take = last_attempt({before.begin(), taken.base()});
    if (path_[*taken].routine == nullptr || path_[*taken].kind != Kind::Update) {
      require_retry(*taken);
    }
    found_.mechanism = Mechanism::Lock;
    const std::string name = "the lock of " + primitive_.name;
    found_.lock_takes.push_back({name, kAcquires, cut(take.front(), targets_.front(), take)});
    found_.lock_obligations.push_back(
        {name, kReleases, cut(targets_.back() + 1, leaves.front() + 1, {leaves.front()})});
    oblige_with_parts(targets_);
    return true;
  }

  /// Plain loads between two loads of a sequence lock, which a branch compares.
  bool read_validated() {
    const Indexes checks = where(targets_.back(), path_.size(), is_on_global);
    const Indexes earlier = where(0, targets_.back(), is_on_global);
    if (primitive_.operation != Operation::Load || checks.empty() || earlier.empty()) {
      return false;
    }
    for (auto first = earlier.rbegin(); first != earlier.rend(); ++first) {
      for (const size_t second : checks) {
        const Indexes parts = where(*first, second, is_on_target);
        if (is_branched_on(only(*first) | only(second)) && covers_value(parts)) {
          found_.mechanism = Mechanism::Lock;
          found_.reads_without_locking = true;
          const std::string name = "the lock of " + primitive_.name;
          found_.lock_obligations.push_back({name, {.after = kLoadLoad}, cut(*first, parts.front(), {*first})});
          found_.lock_obligations.push_back({name, {.before = kLoadLoad}, cut(parts.back() + 1, second + 1, {second})});
          oblige_with_parts(parts);
          return true;
        }
      }
    }
    return false;
  }

  bool covers_value(const Indexes& parts) const {
    int bytes = 0;
    for (const size_t part : parts) {
      bytes += path_[part].size;
    }
    return bytes >= primitive_.size || parts == targets_;
  }

  /// Under a lock, one part of the load and one of the store stand for all.
  void oblige_with_parts(const Indexes& parts) {
    Indexes access;
    const auto load = std::ranges::find_if(parts, [&](size_t index) { return path_[index].may_load(); });
    if (load != parts.end() && primitive_.operation != Operation::Store) {
      access.push_back(*load);
    }
    if (path_[parts.back()].may_store()) {
      access.push_back(parts.back());
    }
    oblige(cut(0, path_.size(), access));
  }

  void read_direct() {
    Indexes access = last_attempt(targets_);
    const size_t last = access.back();
    const bool must_load = primitive_.operation != Operation::Store;
    if (path_[last].kind == Kind::Store && must_load && targets_.size() > 1) {
      access.insert(access.begin(), targets_.end()[-2]);
    }
    require_single(access);
    const bool is_own_compare =
        primitive_.operation == Operation::CompareExchange && path_[last].size == primitive_.size;
    const bool may_fail =
        path_[last].kind == Kind::CompareExchange &&
        (primitive_.operation == Operation::CompareExchange || primitive_.operation == Operation::Load);
    if (path_[last].kind == Kind::StoreConditional ||
        (path_[last].kind == Kind::CompareExchange && !is_own_compare && primitive_.operation != Operation::Load)) {
      require_retry(last);
    }
    if (path_[last].routine != nullptr) {
      found_.mechanism = Mechanism::Library;
    }

    Sequence sequence = cut(0, path_.size(), access);
    sequence.is_indivisible = path_[last].kind != Kind::Store || access.size() == 1 ||
                              (path_[access.front()].is_restartable && path_[last].is_restartable);
    if (must_load && !sequence.loads() && primitive_.has_result) {
      throw NotAtomic("it does not load its target");
    }
    Event& attempt = *std::ranges::find_if(sequence.events, is_on_target);
    if (may_fail && attempt.comparison == Comparison::Unknown) {
      oblige(sequence);
      attempt.comparison = Comparison::Unequal;
    }
    if (attempt.kind == Kind::CompareExchange && attempt.comparison == Comparison::Unequal) {
      attempt.ordering = attempt.ordering_on_failure;
    }
    oblige(sequence);
  }

  void require_single(const Indexes& access) const {
    for (const size_t index : access) {
      const Event& event = path_[index];
      if (!event.keeps_whole(primitive_.size)) {
        throw NotAtomic("`{}` is not one atomic access of {} bytes, and no lock guards it, so the value can tear",
                        event.text(), primitive_.size);
      }
      if (event.kind == Kind::Store && event.size > primitive_.size && !event.is_restartable) {
        throw NotAtomic("`{}` overwrites the neighbouring bytes", event.text());
      }
    }
    for (const size_t index : where(0, access.front(), is_on_target)) {
      const Event& earlier = path_[index];
      if (earlier.kind == Kind::Store || earlier.kind == Kind::Update) {
        throw NotAtomic("`{}` stores to the target, and then `{}` accesses it again", earlier.text(),
                        path_[access.front()].text());
      }
      const Event& last = path_[access.back()];
      if ((last.depends_on & only(index)) != 0 && last.kind != Kind::CompareExchange &&
          (last.kind == Kind::Update || !is_branched_on(only(access.front())))) {
        throw NotAtomic("`{}` stores a value made from what `{}` loaded, which may be stale", last.text(),
                        earlier.text());
      }
    }
  }

  const Primitive& primitive_;
  const Path& path_;
  const std::vector<Path>& all_;
  Implementation& found_;
  Indexes targets_;
};

}  // namespace

bool Sequence::loads() const {
  return std::ranges::any_of(events, [](const Event& event) { return is_on_target(event) && event.may_load(); });
}

bool Sequence::stores() const {
  return std::ranges::any_of(events, [](const Event& event) { return is_on_target(event) && event.stores(); });
}

std::string Sequence::text() const {
  Words instructions;
  for (const Event& event : events) {
    const bool fails = event.kind == Kind::CompareExchange && !event.stores();
    instructions.push_back(event.text() + (fails ? " (failing)" : ""));
  }
  return instructions.empty() ? "no instruction" : fmt::format("{}", fmt::join(instructions, "; "));
}

Implementation examine(const Primitive& primitive, const std::vector<Path>& paths) {
  Implementation found;
  for (const Path& path : paths) {
    try {
      PathReader(primitive, path, paths, found).read();
    } catch (const NotAtomic& error) {
      Implementation broken;
      broken.fault = error.what();
      broken.evidence = {"instructions: " + Sequence{.events = path}.text()};
      return broken;
    }
  }
  const bool stores = std::ranges::any_of(found.obligations, [](const Obligation& o) { return o.sequence.stores(); });
  if (!stores && primitive.operation != Operation::Barrier && primitive.operation != Operation::Load) {
    found.fault = "it never stores to its target";
  }
  return found;
}

}  // namespace landfall::tool::object_checks
