#include "models/services/google/rules/GoogleRules.h"

namespace tw {
namespace {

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
    c.forEachVariable([&c](const NamedValue& variable, const Field& field) {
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

} // namespace

Rules variableRules()
{
    return onlyFor(
        googleServices,
        {
            {"variable-count", Severity::Error, tr("There are not too many variables."),
             tr("The service limits the variables of each role. Put the rest in a file that your code reads."),
             checkVariableCount},
            {"variable-value", Severity::Warning, tr("A variable’s value is not empty and has no bare apostrophe."),
             tr("Users have seen both refused. Note too that the service expands $(NAME) in a value; $$(NAME) keeps it "
                "as "
                "text."),
             checkVariableValues},
        });
}

} // namespace tw
