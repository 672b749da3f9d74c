#include "models/base/Duration.h"
#include "models/planning/Cost.h"
#include "models/planning/Fit.h"
#include "models/rules/CommonRules.h"

#include <cmath>

namespace tw {
namespace {

Field firstPoolField(const RuleContext& c, FieldId id)
{
    return c.hardwareField(id, c.cluster.value(0, Pool{.role = c.capabilities.roles.first()}));
}

/// Cards are compared by their memory in all, since another card than the vendor's may do.
bool isAtLeast(const Advice& advice, const RuleContext& c)
{
    const FineTune& tune = advice.assumed;
    const Fit has = fitOf(tune, c.cluster, c.catalog);
    const Fit advised = fitOf(tune, {{.count = advice.nodes, .hardware = advice.node}}, c.catalog);
    const auto memoryOf = [](const Fit& fit) {
        return fit.card ? double(fit.gpus) * fit.card->memoryGb.value_or(0) : 0;
    };
    return memoryOf(has) >= memoryOf(advised);
}

void checkModelFit(RuleContext& c)
{
    const auto& tune = c.job.wizard.fineTune;
    const Fit fit = tune ? fitOf(*tune, c.cluster, c.catalog) : Fit();
    if (!tune || !fit.isKnown || fit.fits())
        return;
    if (const auto advice = vendorAdvice(*tune, c.catalog);
        advice && advice->nodes > 0 && fit.card && fit.card->id == advice->node.accelerator && isAtLeast(*advice, c))
        return;
    const QString what = describeFineTune(*tune);
    const QString message =
        !fit.card ? tr("%1 needs a GPU.").arg(what)
        : fit.share() > fittingShare
            ? tr("%1 needs %2 on each GPU here, and the %3 has %4.")
                  .arg(what, describeEstimate(fit.memory.total()), fit.card->label,
                       formatNumber(fit.card->memoryGb.value_or(0)))
            : tr("%1 needs about %2 GiB of main memory on each machine, which is more than one has.")
                  .arg(what, formatNumber(std::ceil(fit.hostGib)));
    c.report(firstPoolField(c, FieldId::Accelerator), message)
        .fix(Fix::Kind::BestClusters)
        .fix(tr("Forget the model"), [](Job& job) { job.wizard.fineTune.reset(); });
}

void checkVendorAdvice(RuleContext& c)
{
    const auto& tune = c.job.wizard.fineTune;
    const auto advice = tune ? vendorAdvice(*tune, c.catalog) : std::nullopt;
    if (!tune || !advice || !fitOf(*tune, c.cluster, c.catalog).isKnown)
        return;
    if (advice->nodes == 0) {
        c.report(firstPoolField(c, FieldId::Accelerator),
                 tr("%1’s built-in recipe does not support %2; your own code may.")
                     .arg(c.capabilities.vendor, describeFineTune(*tune)));
        return;
    }
    const Shape advised = shapeOf(advice->node, c.catalog);
    const bool isSmall =
        advice->row->isSure("cores") && std::any_of(c.cluster.begin(), c.cluster.end(), [&](const Pool& pool) {
            const Shape shape = c.shape(pool);
            return pool.role == Role::Worker && shape.vcpus && shape.memoryGb
                   && (shape.vcpus < advised.vcpus || shape.memoryGb < advised.memoryGb);
        });
    if (isSmall || !isAtLeast(*advice, c))
        c.report(firstPoolField(c, FieldId::AcceleratorCount),
                 tr("For %1, %2 recommends more: %3.")
                     .arg(describeFineTune(*tune), c.capabilities.vendor,
                          describeNodes(advice->nodes, advice->node, c.catalog)))
            .fix(Fix::Kind::BestCluster);
}

void checkPlanValues(RuleContext& c)
{
    if (const QString& budget = c.job.wizard.budget; !budget.isEmpty() && !dollarsIn(budget))
        c.report(FieldId::Budget, tr("“%1” is not an amount of US dollars, so no budget is kept.").arg(excerpt(budget)))
            .fixByRemoving(tr("Have no budget"));
    checkDurationForm(c, FieldId::ExpectedDuration);
}

void checkBudget(RuleContext& c)
{
    const auto budget = dollarsIn(c.job.wizard.budget);
    if (!budget)
        return;
    constexpr double step = 300;
    const auto limit = timeLimitOf(c.job, c.catalog);
    const Cost cost = c.pricing.cost(c.job);
    const auto perStep = costOfRun(c.job, cost, step).usd();
    if (!perStep || !limit) {
        c.report(FieldId::Budget, tr("What the job can cost is not known, so the budget can’t be checked.")).severity =
            Severity::Note;
        return;
    }
    const Money worst = costOfRun(c.job, cost, *limit);
    if (worst.known <= *budget)
        return;
    const double affordable = step * std::floor(*budget / *perStep);
    const Money expected = costOfRun(c.job, cost, durationSeconds(c.job.wizard.expectedDuration).value_or(0));
    Finding& finding =
        c.report(FieldId::Budget, expected.known > *budget
                                      ? tr("The run is expected to cost %1, more than the budget of %2.")
                                            .arg(formatMoney(expected), formatMoney({*budget}))
                                      : tr("At its time limit the job costs %1, more than the budget of %2.")
                                            .arg(formatMoney(worst), formatMoney({*budget})));
    if (affordable > 0)
        finding.fix(tr("Stop after %1").arg(describeDuration(affordable)),
                    [affordable](Job& job) { job.run.timeLimit = durationText(affordable); });
}

} // namespace

Rules planRules()
{
    return {
        {"model-fit", Severity::Warning, tr("The model that the job was sized for fits its GPUs and main memory."),
         tr("This is an estimate, so it never blocks. It warns above nine tenths of the card."), checkModelFit},
        {"vendor-advice", Severity::Warning, tr("The cluster is no less than the vendor recommends for the model."),
         tr("The vendor’s table is for its built-in recipes, at batch 1 and length 2048."), checkVendorAdvice},
        {"plan-value", Severity::Warning, tr("The budget and the expected duration are numbers."),
         tr("Neither is sent to the service."), checkPlanValues},
        {"budget", Severity::Warning, tr("The job can’t cost more than its budget."),
         tr("No service stops at an amount of money, but a time limit caps what the machines cost."), checkBudget},
    };
}

} // namespace tw
