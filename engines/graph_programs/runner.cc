#include "runner.hh"

#include <algorithm>
#include <hip_test/test.hh>
#include <set>

#include "queries.hh"
#include "shape.hh"

namespace graphs {
namespace {

using namespace hip_test;

// A race need not show in every run.
constexpr int tries_while_shrinking = 3;

std::string calls_in(const Program& program) {
  std::set<std::string_view> names;
  for (const Step& step : program) names.insert(step.call->name);
  std::string text;
  for (const std::string_view name : names)
    text += fmt::format("{}{}", text.empty() ? "" : " and ", name);
  return text;
}

Runner::Report report_of(const Program& program, const Plan& plan, const Fault& fault) {
  const char* ordering_api = plan.route == Route::direct ? "hipStreamWaitEvent" : "hipGraphLaunch";
  const Subject subject = Subject::of(program.size() == 1 ? program[0].call->name : ordering_api)
                              .worded("a program of " + calls_in(program))
                              .with("route", name_of(plan.route));
  Mismatch mismatch = fault.mismatch;
  for (const Step& step : program) {
    // A fill of pinned memory counts first, since the host may carry that out itself.
    if (step.call->effect == Effect::fill && mismatch.traits["fills"] != name_of(Area::pinned))
      mismatch.traits["fills"] = name_of(step.to.area);
    const bool fills_rows = step.call->effect == Effect::fill && step.height * step.depth > 1;
    if (fills_rows && step.to.area == Area::pinned) mismatch.traits["pinned_rows"] = "several";
  }
  return {subject, mismatch, fmt::format("{}\n{}", fault.text, source_of(program, plan, fault))};
}

}  // namespace

hipGraphNode_t add_node(hipGraph_t graph, const Operands& o) {
  hipGraphNode_t node = nullptr;
  const Call& call = *o.step.call;
  if (call.effect == Effect::kernel) {
    const hipKernelNodeParams parameters = kernel_parameters(o);
    HIP_MUST(hipGraphAddKernelNode(&node, graph, nullptr, 0, &parameters));
  } else if (call.effect == Effect::host_function) {
    const hipHostNodeParams parameters = host_parameters(o);
    HIP_MUST(hipGraphAddHostNode(&node, graph, nullptr, 0, &parameters));
  } else if (call.effect == Effect::fill) {
    const hipMemsetParams parameters = fill_parameters(o);
    HIP_MUST(hipGraphAddMemsetNode(&node, graph, nullptr, 0, &parameters));
  } else if (call.dimensions == 1) {
    HIP_MUST(hipGraphAddMemcpyNode1D(&node, graph, nullptr, 0, o.to, o.from, o.step.width,
                                     kind_of(o.step)));
  } else {
    const hipMemcpy3DParms parameters = copy_parameters(o);
    HIP_MUST(hipGraphAddMemcpyNode(&node, graph, nullptr, 0, &parameters));
  }
  return node;
}

void Runner::issue(const Command& command, const Program& program) {
  hipStream_t stream = streams_[command.stream];
  switch (command.kind) {
    case Command::record:
      return must(hipEventRecord(events_[command.index], stream), "hipEventRecord");
    case Command::wait:
      return must(hipStreamWaitEvent(stream, events_[command.index], 0), "hipStreamWaitEvent");
    case Command::destroy_event:
      return must(hipEventDestroy(events_[command.index].release()), "hipEventDestroy");
    case Command::run: {
      const Step& step = program[command.index];
      return must(step.call->enqueue(arena_.bind(step), stream), step.call->name);
    }
    case Command::set_dependencies:
    case Command::add_dependencies: {
      CaptureInfo info = capture_info(stream);
      if (info.status == hipStreamCaptureStatusNone) return;
      must(hipStreamUpdateCaptureDependencies(stream, info.last.data(), info.last.size(),
                                              command.kind == Command::set_dependencies
                                                  ? hipStreamSetCaptureDependencies
                                                  : hipStreamAddCaptureDependencies),
           "hipStreamUpdateCaptureDependencies");
    }
  }
}

void Runner::enqueue(const Program& program, CaptureModel* model) {
  const std::vector<Command> commands = commands_of(program);
  // An event that is used in a second capture has a test of its own.
  events_.clear();
  while (events_.size() < event_count(commands)) events_.emplace_back(hipEventDisableTiming);
  for (const Command& command : commands) {
    issue(command, program);
    if (model != nullptr) model->follow(command);
  }
}

Graph Runner::captured(const Program& program, hipStreamCaptureMode mode) {
  Capture scope(streams_[0], mode);
  CaptureModel model({streams_.begin(), streams_.end()});
  enqueue(program, &model);
  Graph graph = scope.end();
  model.verify(graph);
  return graph;
}

Graph Runner::built(const Program& program) {
  Graph graph;
  Nodes nodes;
  for (std::size_t i = 0; i < program.size(); ++i) {
    nodes.push_back(add_node(graph, arena_.bind(program[i])));
    for (const std::size_t earlier : conflicts(program, i)) {
      HIP_MUST(hipGraphAddDependencies(graph, &nodes[earlier], &nodes[i], 1));
    }
  }
  return graph;
}

void Runner::run_as_graph(const Program& program, const Plan& plan, CaseParameters& shape) {
  const auto graph_of = [&](const Program& steps) {
    Graph graph = plan.route == Route::built ? built(steps) : captured(steps, plan.mode);
    if (plan.padded) pad(graph);
    shape = shape_of(graph);
    return graph;
  };
  Program first = program;
  if (plan.route == Route::updated) std::ranges::transform(first, first.begin(), decoy_of);
  const GraphExec executable(graph_of(first));
  if (plan.route == Route::updated) {
    hipGraphNode_t culprit = nullptr;
    hipGraphExecUpdateResult result{};
    must(hipGraphExecUpdate(executable, graph_of(program), &culprit, &result),
         "hipGraphExecUpdate");
  }
  if (before_launch) before_launch(shape);
  // The order of one launch after another has tests of its own.
  for (int i = 0; i < program_runs; ++i) executable.run(streams_[0]);
}

std::optional<Fault> Runner::run(const Program& program, const Plan& plan) {
  CaseParameters shape;
  std::optional<Fault> fault = arena_.attempt([&] {
    for (int i = 0; i < program_runs; ++i) {
      for (const Step& step : program) arena_.model(step);
    }
    if (plan.route != Route::direct) return run_as_graph(program, plan, shape);
    for (int i = 0; i < program_runs; ++i) enqueue(program);
    streams_[0].synchronize();
  });
  if (!fault) return fault;
  fault->mismatch.traits.merge(shape);
  // A capture that went wrong may leave its streams unusable.
  std::ranges::generate(streams_, [] { return Stream(); });
  return fault;
}

std::optional<Runner::Report> Runner::try_random_program(const Plan& plan, std::size_t steps,
                                                         Random& random) {
  if (plan.route == Route::updated) {
    std::erase_if(choices_, [](const Call* call) { return !can_update(*call); });
  }
  Program program = random_program(choices_, steps, random, quirks_);
  std::optional<Fault> fault = run(program, plan);
  if (!fault) return std::nullopt;

  ++failures_;
  program = shrink(program, [&](const Program& smaller) {
    std::optional<Fault> again;
    for (int i = 0; i < tries_while_shrinking && !again; ++i) again = run(smaller, plan);
    if (again) fault = again;
    return again.has_value();
  });
  if (program.size() == 1 && program[0].quirk == Quirk::none) std::erase(choices_, program[0].call);
  return report_of(program, plan, *fault);
}

void Runner::check_random_program(const Plan& plan, std::size_t steps, Random& random,
                                  const CallSite& site) {
  const CalledFrom caller(site);
  const std::optional<Report> report = try_random_program(plan, steps, random);
  Tally tally(report ? report->subject : Subject("a program"));
  tally.add(report ? steps - 1 : steps, 0);
  if (report) tally.add(report->mismatch, {report->text});
  CHECK_THAT(tally, AllRight());
}

}  // namespace graphs
