#include "models/code/ScriptOption.h"

#include "models/base/Secrets.h"
#include "models/formats/Json.h"

namespace tw {

Tree ScriptOption::shownDefault() const
{
    const QString& text = defaultValue.text();
    const bool isSecret =
        defaultValue.kind() == Tree::Kind::String && (isNamedSecret(name, text) || !secretsIn(text).isEmpty());
    return isSecret ? Tree::string(secretMask) : defaultValue;
}

QString ScriptOption::defaultText() const
{
    const Tree shown = shownDefault();
    if (shown.isList() && style != Style::Override)
        return shown.strings().join(u' ');
    return shown.size() > 0 ? writeJson(shown, false).trimmed() : shown.text();
}

} // namespace tw
