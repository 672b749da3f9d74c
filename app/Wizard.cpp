#include "app/Wizard.h"

#include "ui/dialogs/Prompts.h"
#include "ui/widgets/Glyphs.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFontDatabase>
#include <QSettings>

#include <future>

namespace tw {

int runWizard(const QApplication& application)
{
    QApplication::setOrganizationName("trainwright");
    QApplication::setApplicationName("trainwright");
    QApplication::setApplicationVersion(TRAINWRIGHT_VERSION);
    QApplication::setDesktopFileName("org.trainwright.Trainwright");
    QApplication::setWindowIcon(applicationIcon());

    QCommandLineParser parser;
    parser.setApplicationDescription(tr("Sets up cloud training jobs right the first time."));
    parser.addPositionalArgument(
        "FILE", tr("A job file, a config, or a script with a gcloud command or a Python dict."), "[FILE]");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.process(application);

    // Listing the fonts takes about as long as loading the catalog and checking the first job, so it runs beside them.
    const std::future<QStringList> fonts = std::async(std::launch::async, [] { return QFontDatabase::families(); });
    const ServiceRegistry registry(QDate::currentDate(), ServiceRegistry::defaultUserCatalogPath());
    Prompts prompts;
    QSettings settings;
    MainWindow window(registry, prompts, settings, Environment::ofUser());
    if (!parser.positionalArguments().isEmpty())
        window.open(parser.positionalArguments().constFirst());
    else if (!window.recoverDraft())
        window.showStartScreen();
    window.show();
    return QApplication::exec();
}

} // namespace tw
