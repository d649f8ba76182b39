#pragma once

#include <jni.h>

#include "share/objects/metaspace.hpp"
#include "share/prims/foreign/c_type.hpp"

namespace landfall {

// Calls of one signature to and from C, by the platform's convention. zero/ implements them for every CPU.
//
// A pointer is the `l` of its jvalue, and so is the address of an argument that is an aggregate. An aggregate result is
// written to `aggregate_result`.

struct CCall {
  /// The memory of an aggregate is aligned and padded to this, and the call may change it.
  static constexpr size_t kAggregateAlignment = 16;

  /// Null if the platform cannot make such a call. Throws std::bad_alloc.
  static const CCall* prepare(Arena& arena, const CSignature& signature);

  jvalue operator()(void* function, jvalue* arguments, void* aggregate_result) const {
    return invoker(*this, function, arguments, aggregate_result);
  }

  using Invoker = jvalue (*)(const CCall& call, void* function, jvalue* arguments, void* aggregate_result);

  Invoker invoker;
};

/// A C function that hands its arguments to receive().
class CCallback {
 public:
  struct Signature;

  /// Null if the platform cannot receive such a call. Throws std::bad_alloc.
  static const Signature* prepare(Arena& arena, const CSignature& signature);

  /// Throws std::bad_alloc if the system gives no executable memory.
  explicit CCallback(const Signature& signature);
  CCallback(const CCallback&) = delete;
  CCallback& operator=(const CCallback&) = delete;
  virtual ~CCallback();

  void* function() const { return function_; }

  virtual jvalue receive(const jvalue* arguments, void* aggregate_result) const = 0;

 private:
  void* function_ = nullptr;
  void* closure_;
};

}  // namespace landfall
