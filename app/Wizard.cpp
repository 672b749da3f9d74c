#include "app/Wizard.h"

#include "ui/MainWindow.h"
#include "ui/dialogs/Prompts.h"
#include "ui/widgets/Glyphs.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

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

    const Workbench workbench(QDate::currentDate(), Workbench::defaultUserCatalogPath());
    Prompts prompts;
    QSettings settings;
    MainWindow window(workbench, prompts, settings, Environment::ofUser());
    if (!parser.positionalArguments().isEmpty())
        window.open(parser.positionalArguments().constFirst());
    else if (!window.recoverDraft())
        window.showStartScreen();
    window.show();
    return QApplication::exec();
}

} // namespace tw
