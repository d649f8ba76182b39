#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace landfall::optimizer {

/// The order, dominators and loops of any directed graph whose vertices are numbered from zero.
class FlowAnalysis {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  /// Starts the next vertex.
  void add_vertex() { first_edges_.push_back(static_cast<uint32_t>(targets_.size())); }
  /// From the newest vertex. Of its successors, the last that is added comes first in the order.
  void add_edge(uint32_t target) { targets_.push_back(target); }

  /// False if some cycle can be entered at more than one vertex.
  [[nodiscard]] bool analyze(uint32_t entry);

  /// The reachable vertices. Each follows its predecessors but for back edges, and a loop is in one piece.
  std::span<const uint32_t> order() const { return order_; }
  bool is_reachable(uint32_t vertex) const { return vertices_[vertex].rank != kNone; }
  uint32_t dominator(uint32_t vertex) const { return vertices_[vertex].dominator; }
  /// Of the innermost loop that holds the vertex, which may be the vertex itself; or kNone.
  uint32_t header(uint32_t vertex) const { return vertices_[vertex].header; }
  /// Of the loop around the one that `header` starts, or kNone.
  uint32_t outer_header(uint32_t header) const { return vertices_[header].outer_header; }
  bool is_in_loop(uint32_t vertex, uint32_t header) const;

 private:
  struct Vertex {
    /// In reverse postorder.
    uint32_t rank = kNone;
    uint32_t dominator = kNone;
    uint32_t header = kNone;
    uint32_t outer_header = kNone;
    /// Lists, in reverse postorder, of what stands directly in one loop: plain vertices, and the headers of inner
    /// loops.
    uint32_t first_member = kNone;
    uint32_t next_member = kNone;
  };

  std::span<const uint32_t> successors(uint32_t vertex) const {
    return {targets_.data() + first_edges_[vertex], targets_.data() + first_edges_[vertex + 1]};
  }
  std::span<const uint32_t> predecessors(uint32_t vertex) const {
    return {sources_.data() + first_sources_[vertex], sources_.data() + first_sources_[vertex + 1]};
  }

  void rank_vertices(uint32_t entry);
  void find_predecessors();
  void find_dominators();
  uint32_t common_dominator(uint32_t one, uint32_t other) const;
  bool find_loop(uint32_t header);
  void gather_loops();

  std::vector<uint32_t> first_edges_;
  std::vector<uint32_t> targets_;
  std::vector<uint32_t> first_sources_;
  std::vector<uint32_t> sources_;
  std::vector<Vertex> vertices_;
  std::vector<uint32_t> order_;
};

}  // namespace landfall::optimizer
