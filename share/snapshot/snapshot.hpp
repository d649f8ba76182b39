#pragma once

namespace landfall {

/// The start-up snapshot: metadata and register code of the classes that most programs use, mapped instead of made.
///
/// It holds no object and nothing that Java code has computed. Every class initializer runs in every process, so a
/// program cannot tell whether a snapshot is in use. It is made in two runs of the VM: a rehearsal records what it
/// needed, and a VM that runs no Java builds just that.
class Snapshot {
 public:
  /// Maps the snapshot if there is one that fits this run; -Xlog:cds says why not. Nothing has used the metaspace yet.
  static void map();

  /// For -XX:MakeSnapshotFrom, in place of map() and of the library's boot. Throws std::runtime_error.
  static void write();
};

}  // namespace landfall
