#include "tests/models/scripts/ScriptGenerator.h"

#include <QRegularExpression>

namespace tw::test {

QString ScriptGenerator::expand(const Grammar& grammar, const QString& name, int depth)
{
    constexpr int deepest = 4;
    static const QRegularExpression slot("«(\\w+)»");
    const QStringList forms = grammar.value(name);
    QString text = forms.at(depth >= deepest ? 0 : m_random.bounded(int(forms.size())));
    for (auto match = slot.match(text); match.hasMatch(); match = slot.match(text)) {
        const QString indentation = text.first(match.capturedStart()).section(u'\n', -1);
        QString part = expand(grammar, match.captured(1), depth + 1);
        if (indentation.trimmed().isEmpty())
            part.replace(u'\n', u'\n' + indentation);
        text.replace(match.capturedStart(), match.capturedLength(), part);
    }
    return text;
}

QString ScriptGenerator::python()
{
    static const Grammar grammar{
        {"s", {"a", "b"}},
        {"i", {"n", "k"}},
        {"int",
         {"3", "0", "-7", "«i»", "«i»", "(«int» + «int»)", "(«int» - 2)", "(«int» * 4)", "(«int» // 2)", "(«int» % -3)",
          "2 ** 3", "len(words)", "max(«int», 1)", "int('12')", "(«int» if «bool» else «int»)", "double(«int»)",
          "os.getpid() * 0", "int(«int» / 2)"}},
        {"str",
         {"'x'",
          "'Yy-z'",
          "''",
          "«s»",
          "«s»",
          "(«str» + «str»)",
          "f'{«s»}-{«i»:03d}'",
          "f'{«i» / 8}{{}}'",
          "('%s_%d' % («str», «int»))",
          "'{}.{v}'.format(«str», v=«int»)",
          "str(«int»)",
          "str(«bool»)",
          "«str».upper()",
          "«str».replace('x', 'w')",
          "«str».strip('x')",
          "«str»[1:]",
          "«str».title()",
          "'+'.join(words)",
          "table.get(«str», 'none')",
          "table['p']",
          "words[-1]",
          "(«str» or «str»)",
          "os.getenv('UNSET', 'd')",
          "os.environ.get('SET', '')",
          "Box(«str»).text",
          "(lambda v: v + b)(«str»)",
          "str(1e-5 * «int»)",
          "'p' 'q'",
          "r'\\n' + '\\x41'",
          "«str».split('-')[0]"}},
        {"bool",
         {"True", "False", "«int» > 2", "«str» == 'x'", "not «str»", "«str» in words", "«str» not in table",
          "«str» is not None", "0 < «int» <= 3", "(«bool» and «bool»)", "(«bool» or «bool»)", "os.path.exists('/')",
          "os.getpid() < 0"}},
        {"one",
         {"«s» = «str»",
          "«s» += «str»",
          "«i» = «int»",
          "«i» -= «int»",
          "«i» //= 2",
          "a = b = «str»",
          "a, b = b, «str»",
          "n = 1; a = «str»",
          "words.append(«str»)",
          "words += [«str»]",
          "words = words + [«str»]",
          "words[0] = «str»",
          "words.insert(1, «str»)",
          "words.reverse()",
          "other = words",
          "other = list(words)",
          "other.append(«str»)",
          "words = [w + 'e' for w in words if «bool»] or ['z']",
          "table['p'] = «str»",
          "table[«str»] = «str»",
          "table |= {'p': «str»}",
          "table.update(p=«str»)",
          "table = {**table, 'q': «str»}",
          "table.setdefault('q', «str»)",
          "change(words, «str»)",
          "set_a(«str»)",
          "random.Random(1).shuffle(words)",
          "a, *other = words",
          "list(map(words.append, 'm'))"}},
        {"block",
         {"«one»", "«one»\n«block»", "if «bool»:\n    «block»",
          "if «bool»:\n    «block»\nelif «bool»:\n    «one»\nelse:\n    «block»", "for b in ['u', 'v']:\n    «block»",
          "for k in range(2):\n    if «bool»:\n        break\n    «block»", "for w in sorted(table):\n    «one»",
          "k = 0\nwhile k < 2:\n    k += 1\n    a += 'w'",
          "try:\n    «one»\n    import absent\n    «one»\nexcept ImportError:\n    «one»",
          "def local():\n    a = «str»\n    return a",
          "def early():\n    if «bool»:\n        return 'r'\n    words.append('t')\n    return «str»\nb = early()",
          "class Settings:\n    a = «str»",
          "match «s»:\n    case 'x' | 'a':\n        «one»\n    case _:\n        «one»"}},
        {"script",
         {"import os, random\na = 'a'\nb = 'b'\nn = 1\nk = 2\nwords = ['w']\nother = []\ntable = {'p': 'P'}\n"
          "def double(v, by=2):\n    return v * by\ndef change(items, v):\n    items.append(v)\ndef set_a(v):\n    "
          "global a\n    a = v\n"
          "class Box:\n    def __init__(self, text):\n        self.text = text + '!'\n«block»\n«block»\n«block»\n"
          "job = {'trainingInput': {'args': ['a' + a, 'b' + b, str(n), f'{k}', 'p' + table['p']] + words}}"}}};
    return expand(grammar, "script", 0);
}

QString ScriptGenerator::bash()
{
    static const Grammar grammar{
        {"v", {"A", "B"}},
        {"word",
         {"x",
          "'y z'",
          "\"$«v»\"",
          "${«v»}1",
          "\"p ${«v»}\"",
          "''",
          "${UNSET:-d}",
          "\"${«v»:-e}\"",
          "${«v»:+f}",
          "$(echo «word»)",
          "`echo g`",
          "$((N * 2))",
          "$N",
          "\"${LIST[*]}\"",
          "${#LIST[@]}",
          "${«v»%1}",
          "a\\ b",
          "$'t\\x41'",
          "$(name «word»)",
          "\"$(printf '%s-%s' «word» q)\"",
          "$(echo $«v» | sed s/x/w/)",
          "$(uname)"}},
        {"test",
         {"true", "false", "[ -z \"$«v»\" ]", "[[ $«v» == x ]]", "[ \"$«v»\" != x ]", "[ $N -gt 1 ]", "[ -d / ]",
          "[ -d /absent ]", "! [ -n \"$«v»\" ]", "[[ $A == x* && -n $B ]]", "(( N > 1 ))", "command -v ls >/dev/null",
          "[ $# -eq 0 ]"}},
        {"one",
         {"«v»=«word»",
          "«v»+=«word»",
          "export «v»=«word»",
          "A=«word» B=«word»",
          "«v»=«word» true",
          "unset «v»",
          "N=3",
          "((N++))",
          "let N=N+2",
          "N=$((N + 1))",
          "LIST+=(«word»)",
          "LIST=(«word» k)",
          "LIST=()",
          "( «v»=«word» )",
          "{ «v»=«word»; N=5; }",
          "change «word»",
          "shadow",
          ": \"${«v»:=h}\"",
          "read -r «v» <<< r",
          "eval \"«v»=v\"",
          "«test» && «v»=«word»",
          "«test» || «v»=«word»",
          "«test» && A=i || A=j",
          "echo «word» | «v»=m",
          "«v»=$(cat <<END\nl$N\nEND\n)",
          "declare -i N=2*3",
          "export A=«word» B=\"$A\"",
          "declare -u A=«word»",
          "unset 'LIST[0]'",
          "A=q & wait"}},
        {"block",
         {"«one»", "«one»; «block»", "if «test»; then «block»; fi",
          "if «test»; then «block»; elif «test»; then «one»; else «block»; fi", "for B in u v; do «block»; done",
          "for I in 1 2; do if «test»; then break; fi; «one»; done", "for F in /*; do «v»=o; done",
          "case \"$«v»\" in x|a) «one» ;; p*) «one» ;; *) «one» ;; esac", "unused() { «block»; }",
          "early() { «test» && return; «one»; }; early", "while [ $N -lt 2 ]; do N=2; «v»+=w; done"}},
        {"script",
         {"#!/bin/bash\nA=a\nB=b\nN=1\nLIST=(l)\nchange() { A=$1; }\nshadow() { local A=s B; B=t; }\nname() { echo "
          "\"n$1\"; }\n«block»\n«block»\n«block»\n"
          "A=z gcloud ai-platform jobs submit training j -- \"a$A\" b$B $N \"${LIST[@]}\" end"}}};
    return expand(grammar, "script", 0);
}

} // namespace tw::test
