#include "models/rules/CommonRules.h"

#include <QRegularExpression>
#include <QSet>

namespace tw {
namespace {

template <typename Visit>
void forEachVariable(RuleContext& c, Visit visit)
{
    for (const CodeSite& site : c.codeSites()) {
        for (qsizetype i = 0; i < site.code.env.size(); ++i)
            visit(site.code.env[i], site.field(FieldId::Env, i));
    }
}

void checkVariableNames(RuleContext& c)
{
    forEachVariable(c, [&c](const NamedValue& variable, const Field& field) {
        if (variable.name.isEmpty() || matchesWhole(R"([A-Za-z_]\w*)", variable.name))
            return;
        QString meant = variable.name.trimmed().replace(QRegularExpression(R"(\W)"), "_");
        if (meant.isEmpty() || meant.front().isDigit())
            meant.prepend(u'_');
        c.report(field, tr("“%1” can’t be a variable’s name.").arg(excerpt(variable.name)))
            .evenIfPlaceholder()
            .fix(tr("Call it %1").arg(excerpt(meant)), [field, meant](Job& job) {
                (field.role ? *job.ensurePool(*field.role).code : job.code).env[field.index].name = meant;
            });
    });
}

void checkVariableCount(RuleContext& c)
{
    const qint64 most = c.catalog.limit("variable-count");
    for (const CodeSite& site : c.codeSites()) {
        if (most > 0 && site.code.env.size() > most)
            c.report(site.field(FieldId::Env), tr("A job takes at most %1 variables, not %2.")
                                                   .arg(QString::number(most), QString::number(site.code.env.size())));
    }
}

void checkVariableValues(RuleContext& c)
{
    forEachVariable(c, [&c](const NamedValue& variable, const Field& field) {
        if (variable.name.isEmpty())
            return;
        if (variable.value.isEmpty())
            c.report(field, tr("%1 has no value, which the service may refuse.").arg(excerpt(variable.name)))
                .fixByRemoving(tr("Remove it"));
        else if (QString(variable.value).remove("\\'").contains(u'\''))
            c.report(field, tr("The value of %1 has an apostrophe, which the service has refused in the past.")
                                .arg(excerpt(variable.name)))
                .fixTo(tr("Put a backslash before it"),
                       QString(variable.value).replace("\\'", "'").replace(u'\'', "\\'"));
    });
}

void checkVariablesProvided(RuleContext& c)
{
    const QStringList provided = c.catalog.constant("provided-variables").text.split(u' ', Qt::SkipEmptyParts);
    forEachVariable(c, [&](const NamedValue& variable, const Field& field) {
        if (provided.contains(variable.name))
            c.report(field, tr("The service sets %1 itself.").arg(variable.name))
                .evenIfPlaceholder()
                .fixByRemoving(tr("Remove it"));
    });
}

} // namespace

Rules environmentRules()
{
    return {
        {"variable-name", Severity::Error, tr("A variable’s name is a C identifier."),
         tr("A name has letters, digits and underscores, and does not start with a digit."), checkVariableNames},
        {"variable-count", Severity::Error, tr("There are not too many variables."),
         tr("The service limits the variables of each role. Put the rest in a file that your code reads."),
         checkVariableCount},
        {"variable-value", Severity::Warning, tr("A variable’s value is not empty and has no bare apostrophe."),
         tr("Users have seen both refused. Note too that the service expands $(NAME) in a value; $$(NAME) keeps it as "
            "text."),
         checkVariableValues},
        {"variable-provided", Severity::Warning, tr("No variable has a name that the service sets."),
         tr("The service uses these to tell your code about the cluster and where to save its model."),
         checkVariablesProvided},
    };
}

} // namespace tw
