#include "models/job/Names.h"

#include "models/base/Text.h"

namespace tw {
namespace {

const QStringList& roleIds()
{
    static const QStringList ids{"master", "worker", "parameter-server", "evaluator"};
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
    switch (role) {
    case Role::Master:
        return tr("Master");
    case Role::Worker:
        return tr("Workers");
    case Role::ParameterServer:
        return tr("Parameter servers");
    case Role::Evaluator:
        return tr("Evaluators");
    }
    return tr("Pool %1").arg(int(role) + 1);
}

QString rolePhrase(Role role)
{
    switch (role) {
    case Role::Master:
        return tr("the master");
    case Role::Worker:
        return tr("the workers");
    case Role::ParameterServer:
        return tr("the parameter servers");
    case Role::Evaluator:
        return tr("the evaluators");
    }
    return tr("pool %1").arg(int(role) + 1);
}

QString codeKindId(CodeKind kind)
{
    switch (kind) {
    case CodeKind::Python:
        return "python";
    case CodeKind::Container:
        return "container";
    case CodeKind::Project:
        return "project";
    }
    return {};
}

std::optional<CodeKind> codeKindFromId(const QString& id)
{
    for (const CodeKind kind : {CodeKind::Python, CodeKind::Container, CodeKind::Project}) {
        if (codeKindId(kind) == id)
            return kind;
    }
    return std::nullopt;
}

QList<Framework> allFrameworks()
{
    return {Framework::TensorFlow, Framework::PyTorch, Framework::ScikitLearn, Framework::XGBoost,
            Framework::Container};
}

QString frameworkId(Framework framework)
{
    switch (framework) {
    case Framework::Unset:
        return {};
    case Framework::TensorFlow:
        return "tensorflow";
    case Framework::PyTorch:
        return "pytorch";
    case Framework::ScikitLearn:
        return "scikit-learn";
    case Framework::XGBoost:
        return "xgboost";
    case Framework::Container:
        return "container";
    }
    return {};
}

std::optional<Framework> frameworkFromId(const QString& id)
{
    for (const Framework framework : allFrameworks()) {
        if (frameworkId(framework) == id)
            return framework;
    }
    return std::nullopt;
}

QString frameworkLabel(Framework framework)
{
    switch (framework) {
    case Framework::Unset:
        return {};
    case Framework::TensorFlow:
        return "TensorFlow";
    case Framework::PyTorch:
        return "PyTorch";
    case Framework::ScikitLearn:
        return "scikit-learn";
    case Framework::XGBoost:
        return "XGBoost";
    case Framework::Container:
        return tr("Own container");
    }
    return {};
}

} // namespace tw
