#include "share/compiler/optimizer/graph/flow_analysis.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace landfall::optimizer {

bool FlowAnalysis::analyze(uint32_t entry) {
  vertices_.resize(first_edges_.size());
  add_vertex();
  rank_vertices(entry);
  find_predecessors();
  find_dominators();
  // An inner loop's header comes after the outer one's.
  for (const uint32_t vertex : std::views::reverse(order_)) {
    if (!find_loop(vertex)) {
      return false;
    }
  }
  gather_loops();
  return true;
}

bool FlowAnalysis::is_in_loop(uint32_t vertex, uint32_t header) const {
  uint32_t around = vertices_[vertex].header;
  while (around != kNone && around != header) {
    around = vertices_[around].outer_header;
  }
  return around == header;
}

void FlowAnalysis::rank_vertices(uint32_t entry) {
  struct Visit {
    uint32_t vertex;
    uint32_t next_edge;
  };
  std::vector<Visit> path{{entry, first_edges_[entry]}};
  vertices_[entry].rank = 0;
  while (!path.empty()) {
    Visit& visit = path.back();
    if (visit.next_edge == first_edges_[visit.vertex + 1]) {
      order_.push_back(visit.vertex);
      path.pop_back();
    } else if (const uint32_t target = targets_[visit.next_edge++]; !is_reachable(target)) {
      vertices_[target].rank = 0;
      path.push_back({target, first_edges_[target]});
    }
  }
  std::ranges::reverse(order_);
  for (uint32_t rank = 0; rank < order_.size(); ++rank) {
    vertices_[order_[rank]].rank = rank;
  }
}

void FlowAnalysis::find_predecessors() {
  first_sources_.assign(vertices_.size() + 1, 0);
  for (const uint32_t vertex : order_) {
    for (const uint32_t target : successors(vertex)) {
      ++first_sources_[target];
    }
  }
  std::partial_sum(first_sources_.begin(), first_sources_.end(), first_sources_.begin());
  sources_.resize(first_sources_.back());
  for (const uint32_t vertex : order_) {
    for (const uint32_t target : successors(vertex)) {
      sources_[--first_sources_[target]] = vertex;
    }
  }
}

uint32_t FlowAnalysis::common_dominator(uint32_t one, uint32_t other) const {
  while (one != other) {
    uint32_t& later = vertices_[one].rank > vertices_[other].rank ? one : other;
    later = vertices_[later].dominator;
  }
  return one;
}

/// From the forward edges alone, which is exact if find_loop() accepts all the others.
void FlowAnalysis::find_dominators() {
  for (const uint32_t vertex : order_) {
    uint32_t& dominator = vertices_[vertex].dominator;
    for (const uint32_t source : predecessors(vertex)) {
      if (vertices_[source].rank < vertices_[vertex].rank) {
        dominator = dominator == kNone ? source : common_dominator(dominator, source);
      }
    }
  }
}

/// Walks back from each back edge to the header, stepping over the inner loops that have been found already.
bool FlowAnalysis::find_loop(uint32_t header) {
  std::vector<uint32_t> pending;
  for (const uint32_t source : predecessors(header)) {
    if (vertices_[source].rank >= vertices_[header].rank) {
      if (common_dominator(source, header) != header) {
        return false;
      }
      vertices_[header].header = header;
      pending.push_back(source);
    }
  }
  while (!pending.empty()) {
    uint32_t vertex = pending.back();
    pending.pop_back();
    if (vertices_[vertex].header == kNone) {
      vertices_[vertex].header = header;
    } else {
      vertex = vertices_[vertex].header;
      while (vertices_[vertex].outer_header != kNone) {
        vertex = vertices_[vertex].outer_header;
      }
      if (vertex == header) {
        continue;
      }
      vertices_[vertex].outer_header = header;
    }
    pending.insert(pending.end(), predecessors(vertex).begin(), predecessors(vertex).end());
  }
  return true;
}

void FlowAnalysis::gather_loops() {
  uint32_t first_outside = kNone;
  for (const uint32_t number : std::views::reverse(order_)) {
    Vertex& vertex = vertices_[number];
    const uint32_t around = vertex.header == number ? vertex.outer_header : vertex.header;
    vertex.next_member = std::exchange(around == kNone ? first_outside : vertices_[around].first_member, number);
  }
  order_.clear();
  std::vector<uint32_t> pending{first_outside};
  while (!pending.empty()) {
    const uint32_t number = pending.back();
    pending.pop_back();
    if (number != kNone) {
      order_.push_back(number);
      pending.push_back(vertices_[number].next_member);
      pending.push_back(vertices_[number].first_member);
    }
  }
}

}  // namespace landfall::optimizer
