#include "models/code/OptionValues.h"

#include "models/base/Regex.h"

#include <QMap>

namespace tw {

Tree literalTree(const Term& term)
{
    if (term.is(Term::Kind::Bool))
        return Tree::boolean(term.isTrue());
    if (term.is(Term::Kind::Number) && matchesWhole(R"(-?[\d.]+([eE][+-]?\d+)?)", term.text))
        return Tree::scalar(Tree::Kind::Number, term.text);
    if (term.is(Term::Kind::Text))
        return Tree::string(term.text);
    if (!term.is(Term::Kind::List))
        return {};
    Tree list = Tree::list();
    for (const Term& item : term.items) {
        if (!item.isLiteral())
            return {};
        list.append(literalTree(item));
    }
    return list;
}

QStringList literalTexts(const Term& list)
{
    constexpr int longestRange = 50;
    const QStringList bounds =
        list.text == "range" ? literalTree({Term::Kind::List, {}, list.items}).strings() : QStringList();
    if (!bounds.isEmpty() && bounds.size() <= 2) {
        const int start = bounds.size() == 2 ? bounds.first().toInt() : 0;
        QStringList numbers;
        for (int i = start; i < bounds.last().toInt() && numbers.size() <= longestRange; ++i)
            numbers.append(QString::number(i));
        return numbers.size() <= longestRange ? numbers : QStringList();
    }
    return list.is(Term::Kind::List) ? literalTree(list).strings() : QStringList();
}

QString typeOfLiteral(const Term& term)
{
    if (term.is(Term::Kind::Number))
        return matchesWhole(R"(-?\d+)", term.text) ? "int" : "float";
    return term.is(Term::Kind::Bool) ? "bool" : term.is(Term::Kind::Text) ? "str" : QString();
}

QString typeNamed(const QString& name)
{
    static const QMap<QString, QString> types{
        {"int", "int"},     {"INT", "int"},      {"IntRange", "int"},     {"integer", "int"},
        {"float", "float"}, {"FLOAT", "float"},  {"FloatRange", "float"}, {"bool", "bool"},
        {"BOOL", "bool"},   {"boolean", "bool"}, {"str", "str"},          {"STRING", "str"},
        {"string", "str"},  {"Path", "str"},     {"Choice", "str"},       {"enum", "str"}};
    return types.value(name.section(u'.', -1));
}

QString dashed(QString name)
{
    return name.replace(u'_', u'-');
}

} // namespace tw
