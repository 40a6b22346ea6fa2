// Votes, matches, shuffles and reductions of groups within a warp.
#include "divisions.hh"

namespace groups {
namespace {

using enum Operation;

void check_votes(const Kind& kind, const Warps& warps, std::initializer_list<Operation> votes) {
  Cases(with_predicates(warps), "", granule(kind)).check(kind.votes.front(), votes);
}

void check_matches(const Kind& kind, const Warps& warps, std::initializer_list<Operation> matches) {
  for (const Functions& functions : kind.votes) {
    Cases(with_match_values(warps, functions.type), "", granule(kind)).check(functions, matches);
  }
}

void check_votes_and_matches(const Kind& kind, const Warps& warps) {
  check_votes(kind, warps, {all, any, ballot});
  check_matches(kind, warps, {match_any, match_all, match_all_predicate});
}

void check_shuffles(const Kind& kind, const Warps& warps) {
  Cases cases(with_source_ranks(warps), "", granule(kind));
  for (const Functions& functions : kind.shuffles) {
    cases.check(functions, {shfl, shfl_up, shfl_down});
    if (kind.tile != 0) cases.check(functions, {shfl_xor});
  }
}

void check_reductions(const Kind& kind, const Warps& warps) {
  for (const Functions& functions : kind.reductions) {
    Cases cases(with_summands(warps, functions.type), "", granule(kind));
    cases.check(functions, {reduce_add, reduce_min, reduce_max, inclusive_scan, exclusive_scan});
    if (!functions.type.is_float()) cases.check(functions, {reduce_and, reduce_or, reduce_xor});
  }
}

// Every `step`th warp. The tests of members try all divisions; a collective needs only a spread.
Warps spread(const Warps& warps, std::size_t step) {
  Warps some;
  for (std::size_t index = 0; index < warps.size(); index += step) some.push_back(warps[index]);
  return some;
}

void check_collectives(const Kind& kind, const Warps& warps) {
  check_votes_and_matches(kind, spread(warps, 5));
  check_shuffles(kind, warps);
}

TEST_CASE("Unit_coalesced_group_any", "[cooperative_groups]") {
  cite(reference, "coalesced_group::any");
  check_votes(coalesced(), one_or_two_groups(), {any});
}

TEST_CASE("Unit_coalesced_group_all", "[cooperative_groups]") {
  cite(reference, "coalesced_group::all");
  check_votes(coalesced(), one_or_two_groups(), {all});
}

TEST_CASE("Unit_coalesced_group_ballot", "[cooperative_groups][smoke]") {
  cite(reference, "coalesced_group::ballot");
  check_votes(coalesced(), one_or_two_groups(), {ballot});
}

TEST_CASE("Unit_coalesced_group_match_any", "[cooperative_groups]") {
  cite(reference, "coalesced_group::match_any");
  check_matches(coalesced(), one_or_two_groups(), {match_any});
}

TEST_CASE("Unit_coalesced_group_match_all", "[cooperative_groups]") {
  cite(reference, "coalesced_group::match_all");
  check_matches(coalesced(), one_or_two_groups(), {match_all, match_all_predicate});
}

// A known answer, which anchors the model too: 0xffff on 32 lanes and 0xffffffff on 64.
TEST_CASE("Unit_coalesced_group_masks_are_in_ranks", "[cooperative_groups][smoke]") {
  cite(reference, "coalesced_group");
  Warp odd_and_even = divide(whole_warp(), [](unsigned lane) { return lane % 2; });
  for (Lane& lane : odd_and_even) lane.value = 7;
  const Input<Lane> lanes(odd_and_even);
  const std::vector<Bits> expected(lanes.size(), lanes.size() == 32 ? 0xffff : 0xffffffff);

  for (const Operation operation : {ballot, match_any, match_all}) {
    const Output<Bits> masks(lanes.size());
    launch(coalesced().votes.front().kernel, one_warp(), lanes, operation, masks);
    CHECK_THAT(masks, Equals(expected).about(fmt::format("coalesced_group::{}", name(operation))));
  }
}

TEST_CASE("Unit_coalesced_group_shuffles", "[cooperative_groups]") {
  cite(reference, "coalesced_group::shfl");
  cite(cuda_guide, "Coalesced Groups");
  check_shuffles(coalesced(), one_group());
}

TEST_CASE("Unit_thread_block_tile_votes", "[cooperative_groups]") {
  cite(reference, "thread_block_tile");
  for (const Kind& kind : tiles_of_this_device()) {
    check_votes_and_matches(kind, {tiles(whole_warp(), kind.tile)});
  }
}

TEST_CASE("Unit_thread_block_tile_shuffles", "[cooperative_groups]") {
  cite(reference, "thread_block_tile");
  for (const Kind& kind : tiles_of_this_device()) {
    check_shuffles(kind, {tiles(whole_warp(), kind.tile)});
  }
}

TEST_CASE("Unit_thread_block_tile_nested_collectives", "[cooperative_groups]") {
  cite(reference, "thread_block_tile");
  for (const Kind& kind : nested_tiles_or_skip()) {
    check_collectives(kind, {tiles(whole_warp(), kind.tile)});
  }
}

TEST_CASE("Unit_tiled_partition_coalesced_collectives", "[cooperative_groups]") {
  cite(reference, "tiled_partition");
  check_collectives(coalesced_tiles(), tiles_of_each_mask());
}

TEST_CASE("Unit_binary_partition_collectives", "[cooperative_groups]") {
  cite(reference, "binary_partition");
  check_collectives(binary_partition_of_coalesced(), masks_in_two());
  const Kind of_tile = binary_partition_of_tile();
  check_collectives(of_tile, tiles_in_two(of_tile.parent_tile));
}

TEST_CASE("Unit_labeled_partition_collectives", "[cooperative_groups]") {
  cite(cuda_guide, "labeled_partition");
  require_labeled_partition();
  check_collectives(labeled_partition(), masks_by_label());
}

TEST_CASE("Unit_cooperative_groups_reduce_and_scan", "[cooperative_groups]") {
  cite(cuda_guide, "Group Collectives");
  if (coalesced().reductions.empty()) skip("HIP 7.2 and earlier have no reduce or scan of a group");
  check_reductions(coalesced(), one_group());
  check_reductions(binary_partition_of_coalesced(), masks_in_two());
  check_reductions(labeled_partition(), masks_by_label());
  for (const Kind& kind : tiles_of_this_device()) {
    check_reductions(kind, {tiles(whole_warp(), kind.tile)});
  }
}

}  // namespace
}  // namespace groups
