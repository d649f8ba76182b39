#include <array>

#include "share/gc/forwarding.hpp"
#include "share/gc/steal_queue.hpp"
#include "tests/model/models/models.hpp"

namespace landfall::model {
namespace {

/// Tasks are numbers, so that no address dependency orders the use of one.
class Tasks {
 public:
  void offer() {
    runs_left_.at(made_) = 1;
    if (queue_.push(made_)) {
      made_++;
    }
  }

  void pop() { run(queue_.pop()); }
  void steal() { run(queue_.steal()); }

  void finish() {
    while (!queue_.is_empty()) {
      pop();
    }
    for (uint32_t task = 0; task < made_; task++) {
      require(runs_left_.at(task) == 0, "no task is lost");
    }
  }

 private:
  void run(std::optional<uint32_t> task) {
    if (task) {
      require(runs_left_.at(*task)-- == 1, "no task is taken twice");
    }
  }

  StealQueue<uint32_t, 2> queue_;
  std::array<int, 4> runs_left_{};
  uint32_t made_ = 0;
};

Tasks* tasks_offered(int count) {
  auto* const tasks = new Tasks;
  for (int offered = 0; offered < count; offered++) {
    tasks->offer();
  }
  return tasks;
}

/// What Evacuator does with the header.
Object* evacuate(Object* object) {
  const LockWord word = Forwarding::load(object);
  if (Forwarding::is_claimed(word) || !Forwarding::try_claim(object, word)) {
    return Forwarding::destination(object);
  }
  auto* const copy = new Object{word, object->narrow_class};
  Forwarding::publish_copy(object, copy);
  return copy;
}

}  // namespace

Scenario queue_with_one_thief() {
  Tasks* const tasks = tasks_offered(0);
  const auto own = [tasks] {
    tasks->offer();
    tasks->offer();
    tasks->pop();
    tasks->pop();
  };
  const auto steal = [tasks] {
    tasks->steal();
    tasks->steal();
  };
  return {{own, steal}, [tasks] { tasks->finish(); }};
}

Scenario queue_with_two_thieves() {
  Tasks* const tasks = tasks_offered(2);
  const auto steal = [tasks] { tasks->steal(); };
  return {{[tasks] { tasks->pop(); }, steal, steal}, [tasks] { tasks->finish(); }};
}

Scenario queue_that_wraps_around() {
  Tasks* const tasks = tasks_offered(2);
  const auto own = [tasks] {
    tasks->offer();
    tasks->pop();
    tasks->offer();
  };
  const auto steal = [tasks] {
    tasks->steal();
    tasks->steal();
  };
  return {{own, steal}, [tasks] { tasks->finish(); }};
}

Scenario forwarding() {
  auto* const object = new Object{LockWord::unlocked(7), {}};
  auto* const found = new Object*[3]{};
  const auto worker = [=](int index) { return [=] { found[index] = evacuate(object); }; };
  return {{worker(0), worker(1), worker(2)}, [=] {
            require(found[0] != object && found[0] == found[1] && found[0] == found[2], "all find the same copy");
            require(found[0]->lock_word == LockWord::unlocked(7), "the copy has the object's lock word");
          }};
}

}  // namespace landfall::model
