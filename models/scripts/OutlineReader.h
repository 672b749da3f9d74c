#pragma once

#include "models/scripts/PythonOutline.h"
#include "models/scripts/PythonSyntax.h"

namespace tw {

/// Fails for a text that is nested too deeply, or takes too long to parse.
Result<PythonOutline> outlineOf(const QString& text);

/// Goes through a syntax tree once. Throws Failure.
class OutlineReader {
public:
    PythonOutline read(const SyntaxNode& root);

private:
    using Kind = Term::Kind;
    using Handler = Term (OutlineReader::*)(const SyntaxNode&);

    struct PendingFunction {
        SyntaxNode body;
        QHash<QString, Term> variables;
        Standing standing;
    };

    Term visit(const SyntaxNode& node);
    void visitChildren(const SyntaxNode& node);
    Standing standingOf(const SyntaxNode& node) const;
    void checkSyntax(const SyntaxNode& node);
    void noteNewSyntax(const SyntaxNode& node);
    void needPython(const QString& version, const SyntaxNode& node);
    QString mention(const SyntaxNode& node);
    void markConditional(qsizetype first, const QString& name);
    void bind(const QString& name, const Term& value);
    Term readName(const SyntaxNode& node);
    static Term attributeOf(const Term& object, const QString& name);
    Term readAttribute(const SyntaxNode& node);
    Term readSubscript(const SyntaxNode& node);
    Term visitNamed(const SyntaxNode& value, const QString& name);
    Term readCall(const SyntaxNode& node);
    Term readString(const SyntaxNode& node);
    Term readOperator(const SyntaxNode& node);
    Term readList(const SyntaxNode& node);
    Term readDict(const SyntaxNode& node);
    Term readStatement(const SyntaxNode& node);
    Term readAssignment(const SyntaxNode& node);
    void setAttribute(const QString& name, const Term& value);
    void forget(const SyntaxNode& target);
    Term readRebinding(const SyntaxNode& node);
    Term readImport(const SyntaxNode& node);
    Term readIf(const SyntaxNode& node);
    Term readLogic(const SyntaxNode& node);
    Term readConditional(const SyntaxNode& node);
    Term readGuarded(const SyntaxNode& node);
    void readParameters(const SyntaxNode& function, Definition& definition);
    void readFunction(const SyntaxNode& node, Definition& definition);
    Term readDefinition(const SyntaxNode& outer);

    PythonOutline m_outline;
    QHash<QString, Term> m_variables;
    QHash<QString, Term> m_globals;
    QHash<QString, Term> m_attributes; ///< Such as `?self.folder`.
    QSet<QString> m_changed;           ///< The dicts that have been given an item.
    QList<PendingFunction> m_functions;
    Standing m_standing;
    Definition* m_class = nullptr;
    bool m_isInFunction = false;
    int m_depth = 0;
};

} // namespace tw
