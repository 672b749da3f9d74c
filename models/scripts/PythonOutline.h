#pragma once

#include "models/base/Result.h"
#include "models/scripts/Term.h"

#include <QHash>
#include <QSet>

#include <optional>

namespace tw {

/// Where in a file something stands, as far as that decides whether it runs.
struct Standing {
    int line = 0;
    /// The top-level `function`, `Class` or `Class.method` around it, `__main__` under `if __name__ == "__main__"`, or
    /// empty.
    QString owner;
    bool isConditional = false;
    bool isInTry = false;

    bool isCertain() const { return !isConditional && !isInTry; }
};

struct Import {
    QString module;    ///< Dotted; empty in `from . import x`.
    int level = 0;     ///< The number of leading dots.
    QStringList names; ///< After `from … import`. Some may be modules.
    Standing standing;
};

struct CallSite {
    Term call;
    Term receiver; ///< What stands before the last dot.
    Standing standing;
};

struct Literal {
    QString text;
    QString name; ///< The variable or keyword that it is given to, if any.
    Standing standing;
};

/// A function's parameter, or a field of a class.
struct Parameter {
    QString name;
    QString annotation;  ///< As it is written.
    Term annotationCall; ///< The call in `Annotated[int, Option()]`.
    std::optional<Term> value;
    int line = 0;
};

struct Definition {
    QString name;
    bool isClass = false;
    QList<Term> decorators;
    QList<Term> bases;
    QList<Parameter> parameters;
    bool takesMore = false; ///< It has `*args` or `**kwargs`.
    int line = 0;
};

/// What one Python file imports, calls and defines.
struct PythonOutline {
    QList<Import> imports;
    QList<CallSite> calls;
    QList<Literal> literals;
    QList<Literal> neededVariables; ///< Each `os.environ["NAME"]` that is read.
    QStringList setVariables;
    QHash<QString, QString> constants;   ///< The patterns of its top-level texts.
    QList<Definition> definitions;       ///< Those at the top level.
    QHash<QString, QSet<QString>> names; ///< The names and attributes that each owner mentions.
    std::optional<Failure> syntaxError;
    QString python; ///< The oldest version that has all of its syntax; empty if any has.
    int pythonLine = 0;
};

} // namespace tw
