// Every copy, fill, kernel and host function: in a stream, captured, and as a node.
#include <graph_programs/runner.hh>
#include "node_kinds.hh"

using namespace hip_test;
using namespace hip_test::runtime;
using namespace graphs;

namespace {

void check_captured(std::initializer_list<const char*> names, const CallSite& site = {}) {
  cite_function("hipStreamBeginCapture");
  cite_function("hipGraphExecUpdate");
  for (const char* name : names) check_in_streams(call_named(name), site);
}

Call reshaped(const char* name, unsigned dimensions, unsigned element = 1) {
  Call call = call_named(name);
  call.dimensions = dimensions;
  call.element = element;
  return call;
}

// Runtimes choose how a graph makes a copy by the direction that its caller names.
Call with_direction(Call call) {
  call.names_direction = true;
  return call;
}

}  // namespace

// For the kinds of node whose functions take their parameters one by one.
#define NODE_API(add, set, set_in_executable, ...)                                        \
  NodeApi {                                                                               \
    {#add,                                                                                \
     [](hipGraph_t graph, const Operands& o) {                                            \
       Node node = nullptr;                                                               \
       must(add(&node, graph, nullptr, 0, __VA_ARGS__), #add);                            \
       return node;                                                                       \
     }},                                                                                  \
        {#set, [](Node node, const Operands& o) { must(set(node, __VA_ARGS__), #set); }}, \
        {#set_in_executable,                                                              \
         [](hipGraphExec_t executable, Node node, const Operands& o) {                    \
           must(set_in_executable(executable, node, __VA_ARGS__), #set_in_executable);    \
         }},                                                                              \
    {}                                                                                    \
  }

TEST_CASE("Unit_hipLaunchKernel_Captured", "[graph][smoke]") {
  check_captured({"hipLaunchKernel"});
}

TEST_CASE("Unit_hipLaunchCooperativeKernel_Captured", "[graph]") {
  require(Capability::cooperative_launch);
  check_captured({"hipLaunchCooperativeKernel"});
}

TEST_CASE("Unit_hipLaunchHostFunc_Captured", "[graph]") { check_captured({"hipLaunchHostFunc"}); }

TEST_CASE("Unit_hipMemcpyAsync_Captured", "[graph]") {
  check_captured(
      {"hipMemcpyAsync", "hipMemcpyHtoDAsync", "hipMemcpyDtoHAsync", "hipMemcpyDtoDAsync"});
}

TEST_CASE("Unit_hipMemcpySymbolAsync_Captured", "[graph]") {
  check_captured({"hipMemcpyToSymbolAsync", "hipMemcpyFromSymbolAsync"});
}

TEST_CASE("Unit_hipMemcpy2DAsync_Captured", "[graph]") { check_captured({"hipMemcpy2DAsync"}); }

TEST_CASE("Unit_hipMemcpyParam2DAsync_Captured", "[graph]") {
  check_captured({"hipMemcpyParam2DAsync"});
}

TEST_CASE("Unit_hipMemcpy3DAsync_Captured", "[graph]") { check_captured({"hipMemcpy3DAsync"}); }

TEST_CASE("Unit_hipMemcpyAsync_NamedDirection_Captured", "[graph]") {
  cite_function("hipStreamBeginCapture");
  for (const char* name : {"hipMemcpyAsync", "hipMemcpy2DAsync", "hipMemcpy3DAsync"})
    check_in_streams(with_direction(call_named(name)));
}

TEST_CASE("Unit_hipDrvMemcpy3DAsync_Captured", "[graph]") {
  check_captured({"hipDrvMemcpy3DAsync"});
}

TEST_CASE("Unit_hipMemsetAsync_Captured", "[graph]") {
  check_captured({"hipMemsetAsync", "hipMemsetD8Async", "hipMemsetD16Async", "hipMemsetD32Async"});
}

TEST_CASE("Unit_hipMemset2DAsync_Captured", "[graph]") { check_captured({"hipMemset2DAsync"}); }

TEST_CASE("Unit_hipMemset3DAsync_Captured", "[graph]") { check_captured({"hipMemset3DAsync"}); }

// No document speaks of it, but what CUDA accepts as nothing to do it accepts under capture too.
TEST_CASE("Unit_hipStreamBeginCapture_NoBytes", "[graph]") {
  cite(docs::hip_graphs, "Capture graphs from a stream");
  Arena arena;
  const Stream stream;
  Random random;
  for (const Call& call : calls()) {
    if (call.effect != Effect::copy && call.effect != Effect::fill) continue;
    Step step = random_step(call, call.targets[0], call.sources[0], random);
    step.width = 0;
    const auto enqueue = [&] { must(call.enqueue(arena.bind(step), stream), call.name); };
    if (arena.attempt(enqueue)) continue;

    const auto fault = arena.attempt([&] { GraphExec(capture(stream, enqueue)).run(stream); });
    Tally tally(Subject(call.name).with("width", 0, ", captured with a width of {}"));
    count(tally, fault);
    CHECK_THAT(tally, AllRight());
  }
}

TEST_CASE("Unit_hipGraphAddKernelNode_Routes", "[graph]") {
  cite_function("hipGraphAddKernelNode");
  check_as_nodes(call_named("hipLaunchKernel"), kernel_api());
}

TEST_CASE("Unit_hipGraphAddHostNode_Routes", "[graph]") {
  cite_function("hipGraphAddHostNode");
  check_as_nodes(call_named("hipLaunchHostFunc"), host_api());
}

TEST_CASE("Unit_hipGraphAddMemsetNode_Routes", "[graph]") {
  cite_function("hipGraphAddMemsetNode");
  for (const unsigned dimensions : {1, 2}) {
    for (const unsigned element : {1, 2, 4})
      check_as_nodes(reshaped("hipMemsetAsync", dimensions, element), fill_api());
  }
}

TEST_CASE("Unit_hipGraphAddMemcpyNode_Routes", "[graph]") {
  cite_function("hipGraphAddMemcpyNode");
  for (const unsigned dimensions : {1, 3})
    check_as_nodes(reshaped("hipMemcpyAsync", dimensions), copy_api());
}

TEST_CASE("Unit_hipGraphAddMemcpyNode_NamedDirection_Routes", "[graph]") {
  cite_function("hipGraphAddMemcpyNode");
  for (const unsigned dimensions : {1, 3})
    check_as_nodes(with_direction(reshaped("hipMemcpyAsync", dimensions)), copy_api());
}

namespace {

NodeApi linear_copy_api() {
  return NODE_API(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
                  hipGraphExecMemcpyNodeSetParams1D, o.to, o.from, o.step.width, kind_of(o.step));
}

}  // namespace

TEST_CASE("Unit_hipGraphAddMemcpyNode1D_Routes", "[graph]") {
  cite_function("hipGraphAddMemcpyNode1D");
  check_as_nodes(call_named("hipMemcpyAsync"), linear_copy_api());
}

TEST_CASE("Unit_hipGraphAddMemcpyNode1D_NamedDirection_Routes", "[graph]") {
  cite_function("hipGraphAddMemcpyNode1D");
  check_as_nodes(with_direction(call_named("hipMemcpyAsync")), linear_copy_api());
}

TEST_CASE("Unit_hipGraphAddMemcpyNodeToSymbol_Routes", "[graph]") {
  cite_function("hipGraphAddMemcpyNodeToSymbol");
  check_as_nodes(call_named("hipMemcpyToSymbolAsync"),
                 NODE_API(hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
                          hipGraphExecMemcpyNodeSetParamsToSymbol, area_symbol(), o.from,
                          o.step.width, o.step.to.start(), kind_of(o.step)));
}

TEST_CASE("Unit_hipGraphAddMemcpyNodeFromSymbol_Routes", "[graph]") {
  cite_function("hipGraphAddMemcpyNodeFromSymbol");
  check_as_nodes(call_named("hipMemcpyFromSymbolAsync"),
                 NODE_API(hipGraphAddMemcpyNodeFromSymbol, hipGraphMemcpyNodeSetParamsFromSymbol,
                          hipGraphExecMemcpyNodeSetParamsFromSymbol, o.to, area_symbol(),
                          o.step.width, o.step.from.start(), kind_of(o.step)));
}

namespace {

// Whether a symbol's node with hipMemcpyDefault copies the right bytes.
bool copies_with_default_kind(const char* function, Area to, Area from) {
  Arena arena;
  Random random;
  const Step step = random_step(call_named(function), to, from, random);
  return !arena.attempt([&] {
    const Operands& o = arena.bind(step);
    const Graph graph;
    Node node = nullptr;
    HIP_MUST(to == Area::symbol
                 ? hipGraphAddMemcpyNodeToSymbol(&node, graph, nullptr, 0, area_symbol(), o.from,
                                                 step.width, step.to.start(), hipMemcpyDefault)
                 : hipGraphAddMemcpyNodeFromSymbol(&node, graph, nullptr, 0, o.to, area_symbol(),
                                                   step.width, step.from.start(),
                                                   hipMemcpyDefault));
    run_once(graph);
    arena.model(step);
  });
}

std::vector<ChildCheck> default_kinds() {
  std::vector<ChildCheck> checks;
  for (const Area area : {Area::device, Area::pinned, Area::pageable}) {
    const auto subject = [&](const char* function) {
      return Subject(function).saying(", default kind").with("memory", name_of(area));
    };
    checks.push_back(
        {subject("hipGraphAddMemcpyNodeToSymbol"), 1,
         [=] { return copies_with_default_kind("hipMemcpyToSymbolAsync", Area::symbol, area); }});
    checks.push_back(
        {subject("hipGraphAddMemcpyNodeFromSymbol"), 1,
         [=] { return copies_with_default_kind("hipMemcpyFromSymbolAsync", area, Area::symbol); }});
  }
  return checks;
}

}  // namespace

HIP_TEST_CHILD(default_kinds) { run_child_checks(default_kinds(), argument); }

TEST_CASE("Unit_hipGraphAddMemcpyNodeSymbol_DefaultKind", "[graph]") {
  cite_function("hipGraphAddMemcpyNodeToSymbol");
  check_in_children("default_kinds", default_kinds());
}

// There is one type of copy node, so the general functions must work on a node however it was made.
TEST_CASE("Unit_hipGraphMemcpyNodeGetParams_OneDimension", "[graph]") {
  cite_function("hipGraphMemcpyNodeGetParams");
  Arena arena;
  Random random;
  const Step step = random_step(call_named("hipMemcpyAsync"), Area::device, Area::pinned, random);
  const auto fault = arena.attempt([&] {
    const Graph graph;
    const Operands& operands = arena.bind(step);
    hipMemcpy3DParms read{};
    HIP_MUST(hipGraphMemcpyNodeGetParams(add_node(graph, operands), &read));
    if (read.dstPtr.ptr != operands.to || read.srcPtr.ptr != operands.from ||
        read.extent.width != step.width) {
      throw FaultError({"the addresses or the width are not the node's"});
    }
  });
  Tally tally(Subject("hipGraphMemcpyNodeGetParams")
                  .with("node", "hipGraphAddMemcpyNode1D", " of a node from {}"));
  count(tally, fault);
  CHECK_THAT(tally, AllRight());
}

TEST_CASE("Unit_hipGraphMemcpyNodeSetParams_OneDimension", "[graph]") {
  cite_function("hipGraphMemcpyNodeSetParams");
  Arena arena;
  Random random;
  const Step step = random_step(call_named("hipMemcpyAsync"), Area::device, Area::pinned, random);
  const auto fault = arena.attempt([&] {
    const Graph graph;
    const hipMemcpy3DParms parameters = copy_parameters(arena.bind(step));
    HIP_MUST(hipGraphMemcpyNodeSetParams(add_node(graph, arena.bind(decoy_of(step))), &parameters));
    run_once(graph);
    arena.model(step);
  });
  Tally tally(Subject("hipGraphMemcpyNodeSetParams")
                  .with("node", "hipGraphAddMemcpyNode1D", " of a node from {}"));
  count(tally, fault);
  CHECK_THAT(tally, AllRight());
}
