// Sizes, ranks and sync of groups within a warp.
#include <bit>

#include "divisions.hh"

namespace groups {
namespace {

void check_members(const Kind& kind, const Warps& warps, unsigned tile = 1) {
  Cases(with_source_lanes(warps), "", std::max(tile, granule(kind)))
      .check(kind.members, {Operation::size, Operation::thread_rank, Operation::sync});
}

// The groups that the thread's parent was divided into, counted in the order of their first lanes.
Model siblings(unsigned parent_tile) {
  return [=](const Functions&, Operation operation, const Thread& thread) -> std::optional<Bits> {
    Mask leaders = 0;
    for (unsigned lane = 0; lane < thread.warp.size(); ++lane) {
      const Mask group = thread.warp[lane].group;
      const bool same_parent = parent_tile == 0 || lane / parent_tile == thread.lane / parent_tile;
      if (group != 0 && same_parent) leaders |= bit(std::countr_zero(group));
    }
    if (operation == Operation::meta_group_size) return std::popcount(leaders);
    return rank_of(leaders, std::countr_zero(thread.own().group));
  };
}

std::optional<Bits> tiles_of_block(const Functions&, Operation operation, const Thread& thread) {
  const bool counting = operation == Operation::meta_group_size;
  return (counting ? thread.block_threads : thread.rank_in_block) / thread.own().width;
}

void check_meta_group(const Kind& kind, const Warps& warps, const Model& model) {
  Cases(warps, "", granule(kind))
      .check(kind.members, {Operation::meta_group_size, Operation::meta_group_rank}, model);
}

// No document says which side of a binary partition comes first, so only the count is judged.
void check_sides(const Kind& kind, const Warps& warps) {
  Cases(warps, "", granule(kind))
      .check(kind.members, {Operation::meta_group_size}, siblings(kind.parent_tile));
}

TEST_CASE("Unit_coalesced_group_members", "[cooperative_groups]") {
  cite(reference, "coalesced_group");
  check_members(coalesced(), one_group());
  check_meta_group(coalesced(), one_group(), siblings(0));
}

TEST_CASE("Unit_thread_block_tile_members", "[cooperative_groups]") {
  cite(reference, "thread_block_tile");
  for (const Kind& kind : tiles_of_this_device()) {
    const Warps warps{tiles(whole_warp(), kind.tile)};
    check_members(kind, warps);
    check_meta_group(kind, warps, tiles_of_block);
  }
}

TEST_CASE("Unit_thread_block_tile_nested_members", "[cooperative_groups]") {
  cite(reference, "thread_block_tile");
  for (const Kind& kind : nested_tiles_or_skip()) {
    const Warps warps{tiles(whole_warp(), kind.tile)};
    check_members(kind, warps);
    check_meta_group(kind, warps, siblings(kind.parent_tile));
  }
}

TEST_CASE("Unit_tiled_partition_dynamic_members", "[cooperative_groups]") {
  cite(reference, "tiled_partition");
  for (const unsigned size : widths()) {
    check_members(dynamic_tiles(), {tiles(whole_warp(), size)}, size);
    check_members(nested_dynamic_tiles(), {tiles(whole_warp(), size)}, device().warp_size);
  }
}

TEST_CASE("Unit_tiled_partition_coalesced_members", "[cooperative_groups]") {
  cite(reference, "tiled_partition");
  check_members(coalesced_tiles(), tiles_of_each_mask());
  check_meta_group(coalesced_tiles(), tiles_of_each_mask(), siblings(0));
}

TEST_CASE("Unit_binary_partition_members", "[cooperative_groups]") {
  cite(reference, "binary_partition");
  check_members(binary_partition_of_coalesced(), masks_in_two());
  const Kind of_tile = binary_partition_of_tile();
  check_members(of_tile, tiles_in_two(of_tile.parent_tile));
}

TEST_CASE("Unit_binary_partition_meta_group_size", "[cooperative_groups]") {
  cite(reference, "coalesced_group::meta_group_size");
  check_sides(binary_partition_of_coalesced(), masks_in_two());
  const Kind of_tile = binary_partition_of_tile();
  check_sides(of_tile, tiles_in_two(of_tile.parent_tile));
}

TEST_CASE("Unit_labeled_partition_members", "[cooperative_groups]") {
  cite(cuda_guide, "labeled_partition");
  require_labeled_partition();
  check_members(labeled_partition(), masks_by_label());
  check_meta_group(labeled_partition(), masks_by_label(), siblings(0));
}

TEST_CASE("Unit_thread_group_of_coalesced_threads", "[cooperative_groups]") {
  cite(reference, "thread_group");
  check_members(coalesced_as_thread_group(), one_group());
  check_members(coalesced_tiles_as_thread_group(), tiles_of_each_mask());
}

TEST_CASE("Unit_thread_group_of_tile", "[cooperative_groups]") {
  cite(reference, "thread_group");
  const Kind kind = tile_as_thread_group();
  check_members(kind, {tiles(whole_warp(), kind.tile)});
}

TEST_CASE("Unit_this_thread_members", "[cooperative_groups]") {
  cite(cuda_guide, "this_thread");
  check_members(this_thread(), {tiles(whole_warp(), 1)});
}

}  // namespace
}  // namespace groups
