#include "models/job/Names.h"

#include "models/job/Text.h"

namespace tw {
namespace {

const QStringList& roleIds()
{
    static const QStringList ids{"master", "worker", "parameter-server", "evaluator"};
    return ids;
}

const QStringList& frameworkIds()
{
    static const QStringList ids{"", "tensorflow", "pytorch", "scikit-learn", "xgboost", "container"};
    return ids;
}

const QStringList& codeKindIds()
{
    static const QStringList ids{"python", "container", "project"};
    return ids;
}

} // namespace

QString roleId(Role role)
{
    return roleIds().value(int(role), QString("pool-%1").arg(int(role)));
}

std::optional<Role> roleFromId(const QString& id)
{
    if (roleIds().contains(id))
        return Role(roleIds().indexOf(id));
    if (matchesWhole(R"(pool-[1-9]\d{0,2})", id))
        return Role(id.section(u'-', 1).toInt());
    return std::nullopt;
}

QString roleLabel(Role role)
{
    const QStringList labels{tr("Master"), tr("Workers"), tr("Parameter servers"), tr("Evaluators")};
    return labels.value(int(role), tr("Pool %1").arg(int(role) + 1));
}

QString rolePhrase(Role role)
{
    const QStringList phrases{tr("the master"), tr("the workers"), tr("the parameter servers"), tr("the evaluators")};
    return phrases.value(int(role), tr("pool %1").arg(int(role) + 1));
}

QString codeKindId(CodeKind kind)
{
    return codeKindIds().value(int(kind));
}

std::optional<CodeKind> codeKindFromId(const QString& id)
{
    return codeKindIds().contains(id) ? std::optional(CodeKind(codeKindIds().indexOf(id))) : std::nullopt;
}

QList<Framework> allFrameworks()
{
    return {Framework::TensorFlow, Framework::PyTorch, Framework::ScikitLearn, Framework::XGBoost,
            Framework::Container};
}

QString frameworkId(Framework framework)
{
    return frameworkIds().value(int(framework));
}

std::optional<Framework> frameworkFromId(const QString& id)
{
    const qsizetype index = frameworkIds().indexOf(id);
    return index > 0 ? std::optional(Framework(index)) : std::nullopt;
}

QString frameworkLabel(Framework framework)
{
    return QStringList{"", "TensorFlow", "PyTorch", "scikit-learn", "XGBoost", tr("Own container")}.value(
        int(framework));
}

} // namespace tw
