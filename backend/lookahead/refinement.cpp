#include "backend/lookahead/refinement.h"

#include "backend/lookahead/settler.h"
#include "ir/cone.h"

namespace lusv::backend {
namespace {

class Refinement {
public:
  Refinement(Lookahead& lookahead, Terrain& terrain, const VerifyRequest& request,
             const EvidenceStore::Callbacks& callbacks)
      : lookahead_(lookahead), terrain_(terrain), request_(request), callbacks_(callbacks),
        passes_(llvm::cantFail(passes::findPasses(request.passes))), engines_(request.portfolio),
        settings_{.depth = request.settings.depth,
                  .wantsCertificates = request.settings.wantsCertificates,
                  .techniques = request.settings.techniques,
                  .wantsProofs = request.settings.wantsProofs,
                  .wantsShortTraces = false,
                  .sharesTime = request.settings.sharesTime,
                  .seed = request.settings.seed},
        settler_(terrain, [this](ir::System system) {
          return inspect(std::move(system), {},
                         {.depth = request_.settings.depth,
                          .techniques = settings_.techniques,
                          .wantsShortTraces = false,
                          .sharesTime = settings_.sharesTime},
                         {});
        }) {}

  /// Goes on for that much work. An unknown verdict says that more would be of no use.
  std::optional<Outcome> advance(uint64_t units) try {
    for (terrain_.grant(units);; terrain_.pace()) {
      if (!search_ || searchedAt_ != lookahead_.bounds.tautologies().size())
        restart();
      const bool goesOn = search_->advance(terrain_.until());
      Outcome outcome = search_->outcome();
      if (search_->verdict() == Reachability::Unknown)
        return goesOn ? std::nullopt : std::optional(Outcome());
      if (outcome.verdict == Reachability::Unreachable && settings_.wantsProofs)
        outcome.proof = search_->proof();
      if (outcome.verdict == Reachability::Unreachable ||
          settler_.holdsAfter(lookahead_.system.any(lookahead_.system.targets[0].cases),
                              search_->system(), outcome.trace))
        return outcome;
      search_.reset();
    }
  } catch (const Stalled&) {
    return std::nullopt;
  } catch (const Exhausted&) {
    return Outcome();
  }

  /// BMC finds the shortest trace to a possible step, so the first that is real is a shortest one.
  Outcome shorten(Outcome found) {
    if (!found.isShortest && found.trace.length() > uint64_t{safeSteps_} + 1 &&
        request_.settings.wantsShortTraces) {
      engines_ = {"bmc"};
      settings_.depth = std::min<uint64_t>(found.trace.length() - 2, UINT32_MAX);
      search_.reset();
      try {
        const std::optional<Outcome> shorter = advance(tuning::lookaheadShorterBudget);
        if (shorter && shorter->verdict == Reachability::Reachable)
          found = *shorter;
      } catch (const Inexpressible&) { // NOLINT(bugprone-empty-catch): the longer one will do.
      }
    }
    found.isShortest |= found.trace.length() <= uint64_t{safeSteps_} + 1;
    found.optimum = request_.settings.objective.kind ? Optimum::Unconfirmed : Optimum::NotAsked;
    return found;
  }

private:
  std::unique_ptr<Inspection> inspect(ir::System system, const std::vector<std::string>& engines,
                                      const Settings& settings,
                                      EvidenceStore::Callbacks callbacks) {
    terrain_.smt.charge(system.size());
    return std::make_unique<Inspection>(terrain_.smt, passes::simplify(std::move(system), passes_),
                                        engines, settings, std::move(callbacks));
  }

  /// The bounds only get tighter, so steps that were safe stay so.
  void restart() {
    const auto progress = [this](uint32_t target, uint32_t steps) {
      if (steps > safeSteps_)
        callbacks_.progress(target, safeSteps_ = steps);
    };
    search_ = inspect(lookahead_.lowered(), engines_, settings_,
                      {.progress = progress, .warning = callbacks_.warning});
    search_->store().tautologies = lookahead_.bounds.tautologies();
    search_->store().adoptSafe(0, safeSteps_);
    searchedAt_ = lookahead_.bounds.tautologies().size();
  }

  Lookahead& lookahead_;
  Terrain& terrain_;
  const VerifyRequest& request_;
  const EvidenceStore::Callbacks& callbacks_;
  std::vector<passes::Pass> passes_;
  std::vector<std::string> engines_;
  Settings settings_;
  Settler settler_;
  std::unique_ptr<Inspection> search_;
  size_t searchedAt_ = 0; ///< How many tautologies the bounds had when it began.
  uint32_t safeSteps_ = 0;
};

} // namespace

bool canRefine(const Lookahead& lookahead) {
  const ir::System& system = lookahead.system;
  std::vector<ir::Value> roots = ir::stepCone(system, ir::verdictRoots(system));
  llvm::erase_if(roots, [&](ir::Value each) { return !isModal(system.op(each)); });
  roots.push_back(lookahead.bounds.assumed);
  return system.targets.size() == 1 && !Theories::of(system, roots).functions;
}

Outcome refine(Lookahead& lookahead, Terrain& terrain, Saturation& saturation,
               const VerifyRequest& request, const EvidenceStore::Callbacks& callbacks) {
  Refinement refinement(lookahead, terrain, request, callbacks);
  // Where there are several workers, the first leans one way and those with a seed the other.
  const bool isSeeded = request.settings.seed != 0,
             isFirst = request.settings.sharesTime && !isSeeded;
  const bool saturates = terrain.smt.uses(Technique::Saturation);
  std::optional<Outcome> found;
  try {
    for (uint64_t units = tuning::lookaheadFirstRound;
         !(found = refinement.advance(isSeeded ? units / 4 : units)); units *= 2)
      if (saturates)
        saturation.advance(isFirst ? units / 4 : units);
  } catch (const Inexpressible&) {
    // Exact bounds leave nothing to settle at a step.
    if (!saturates || !saturation.advance(UINT64_MAX))
      throw;
    found = refinement.advance(UINT64_MAX).value_or(Outcome());
  }
  return found->verdict == Reachability::Reachable ? refinement.shorten(std::move(*found)) : *found;
}

} // namespace lusv::backend
