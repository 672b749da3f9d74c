#include "models/code/Imports.h"

#include "models/code/FileKinds.h"
#include "models/code/PythonFacts.h"
#include "models/formats/TextFile.h"

#include <QDir>
#include <QRegularExpression>

namespace tw {
namespace {

constexpr qsizetype maxScriptsRead = 400;

/// Without comments and docstrings, whose examples would count as code.
QString codeIn(QString text)
{
    static const QRegularExpression prose(R"((?m)^[ \t]*#.*|(?s:""".*?"""|'''.*?'''))");
    return text.remove(prose);
}

/// "a as b, c" gives a and c.
QStringList importedNames(const QString& list)
{
    static const QRegularExpression name(R"((?:^|,)\s*([\w.]+))", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression ignored(R"(#.*|[()\\])");
    QStringList names;
    for (const auto& match : name.globalMatch(QString(list).remove(ignored)))
        names.append(match.captured(1));
    return names;
}

class ScriptReader {
public:
    ScriptReader(const QString& root, const QString& entry) : m_root(root)
    {
        m_facts.localFiles = {entry};
        for (QString folder = entry.section(u'/', 0, -2); !folder.isEmpty(); folder = folder.section(u'/', 0, -2))
            m_searchPath.append(folder + u'/');
        m_searchPath << QString() << "src/";
        // The root may itself be the package that its files import by name.
        if (m_root.exists("__init__.py"))
            m_ownPackage = m_root.dirName();
    }

    ScriptFacts read(const Cancellation& cancelled)
    {
        for (qsizetype i = 0; i < std::min(m_facts.localFiles.size(), maxScriptsRead) && !cancelled; ++i) {
            const QString file = m_facts.localFiles[i];
            const QString code = codeIn(readText(m_root.filePath(file)));
            if (file.endsWith(".py"))
                readPythonFile(file, code);
            else
                readShellFile(file, code);
            // The entry's own imports say most: a helper may import a second framework for a side task.
            if (m_facts.framework.isEmpty() && i == 0)
                m_facts.framework = frameworkOfModules(m_facts.modules);
        }
        const QString overall = frameworkOfModules(m_facts.modules);
        if (m_facts.framework.isEmpty() || m_facts.framework == "scikit-learn")
            m_facts.framework = overall;
        m_facts.modules.removeDuplicates();
        m_facts.namedPaths.removeDuplicates();
        return m_facts;
    }

private:
    void addLocalFile(const QString& path)
    {
        const QString clean = QDir::cleanPath(path);
        if (!clean.startsWith("../") && QDir::isRelativePath(clean) && !m_facts.localFiles.contains(clean)
            && QFileInfo(m_root.filePath(clean)).isFile())
            m_facts.localFiles.append(clean);
    }

    /// Importing a.b runs a/__init__.py too.
    void addModule(QString prefix, const QString& module, const QStringList& names)
    {
        for (const QString& part : module.split(u'.', Qt::SkipEmptyParts)) {
            addLocalFile(prefix + part + ".py");
            prefix += part + u'/';
            addLocalFile(prefix + "__init__.py");
        }
        for (const QString& name : names) {
            addLocalFile(prefix + name + ".py");
            addLocalFile(prefix + name + "/__init__.py");
        }
    }

    void follow(const Import& import, const QString& folder)
    {
        const QString top = import.module.section(u'.', 0, 0);
        if (import.level > 0)
            return addModule("./" + folder + u'/' + QString("../").repeated(import.level - 1), import.module,
                             import.names);
        if (top == m_ownPackage)
            return addModule({}, import.module.section(u'.', 1), import.names);
        for (const QString& prefix : std::as_const(m_searchPath)) {
            if (hasModule(m_root.filePath(prefix), import.module))
                return addModule(prefix, import.module, import.names);
        }
        if (!isStandardModule(top))
            m_facts.modules.append(top);
    }

    void readPythonFile(const QString& file, const QString& code)
    {
        // Lightning and these calls start a process for each GPU themselves, and DataParallel needs only one.
        static const QRegularExpression ownProcesses(
            R"(\b(mp|multiprocessing|xmp)\.(spawn|start_processes)\(|\bnotebook_launcher\(|\bnn\.DataParallel\(|\bray\.init\()");
        static const QRegularExpression distributed(
            R"(init_process_group|init_device_mesh|LOCAL_RANK|\b(Accelerator|Fabric|\w*Trainer)\b|\bdeepspeed\b)");
        const QString folder = file.section(u'/', 0, -2);
        for (const Import& import : importsIn(code))
            follow(import, folder);
        for (const QString& path : relativePathsIn(code)) {
            if (m_root.exists(path))
                m_facts.namedPaths.append(path);
        }
        static const QRegularExpression readsRank(R"(environ\[["'](LOCAL_)?RANK["']\](?!\s*=[^=]))");
        static const QRegularExpression asksIfSet(
            R"((get|getenv)\(["']((LOCAL_)?RANK|WORLD_SIZE)|\bin (os\.)?environ\b)");
        if (file == m_facts.localFiles.first()) {
            m_facts.startsOwnProcesses = code.contains(ownProcesses) && !code.contains("LOCAL_RANK");
            m_facts.needsTorchrun = code.contains(readsRank) && !code.contains(asksIfSet);
        }
        m_facts.canUseSeveralGpus = m_facts.canUseSeveralGpus || code.contains(distributed);
    }

    void readShellFile(const QString& file, const QString& code)
    {
        static const QRegularExpression script(R"([\w./-]+\.(?:py|sh)\b|\s-m\s+([\w.]+))");
        m_facts.startsOwnProcesses = true;
        for (const auto& match : script.globalMatch(code)) {
            if (match.hasCaptured(1)) {
                follow({match.captured(1)}, {});
            } else {
                addLocalFile(match.captured());
                addLocalFile("./" + file.section(u'/', 0, -2) + u'/' + match.captured());
            }
        }
    }

    QDir m_root;
    QStringList m_searchPath;
    QString m_ownPackage;
    ScriptFacts m_facts;
};

} // namespace

QList<Import> importsIn(const QString& text)
{
    // "from .a import b", whose names may run over several lines in brackets, or "import a, b".
    static const QRegularExpression statement(
        R"((?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+import[ \t]*(\([^)]*\)|[^\n;]*)|import[ \t]+([^\n;]+)))",
        QRegularExpression::UseUnicodePropertiesOption);
    QList<Import> imports;
    for (const auto& match : statement.globalMatch(codeIn(text))) {
        for (const QString& module : importedNames(match.captured(4)))
            imports.append({module});
        if (!match.hasCaptured(4))
            imports.append({match.captured(2), int(match.capturedLength(1)), importedNames(match.captured(3))});
    }
    return imports;
}

QStringList relativePathsIn(const QString& text)
{
    static const QRegularExpression quoted(R"((["'])(?:\./)?(\.?\w[\w./-]{0,200})\1)");
    QStringList paths;
    for (const auto& match : quoted.globalMatch(text)) {
        // A bare word such as "train" is seldom a path, but "data" is.
        const QString path = match.captured(2);
        if (!path.contains("..") && (path.contains(u'.') || path.contains(u'/') || isInDataFolder(path)))
            paths.append(QDir::cleanPath(path));
    }
    paths.removeDuplicates();
    return paths;
}

bool hasModule(const QString& folder, const QString& module)
{
    const QString top = folder + u'/' + module.section(u'.', 0, 0);
    if (QFileInfo::exists(top + ".py") || QFileInfo::exists(top + "/__init__.py"))
        return true;
    // A folder with no __init__.py counts only if it has scripts, or one called datasets would pass for the library.
    const QString path = folder + u'/' + QString(module).replace(u'.', u'/');
    return QFileInfo::exists(path + ".py") || (QFileInfo(path).isDir() && !QDir(path).entryList({"*.py"}).isEmpty());
}

ScriptFacts readScript(const QString& root, const QString& entry, const Cancellation& cancelled)
{
    return entry.isEmpty() ? ScriptFacts() : ScriptReader(root, entry).read(cancelled);
}

} // namespace tw
