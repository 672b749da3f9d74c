#include "models/base/Translations.h"

#include <QCoreApplication>
#include <QTranslator>

namespace tw {

void setLanguage(const QLocale& locale)
{
    QLocale::setDefault(locale);
    // The translator that is installed last is asked first.
    for (const QLocale& language : {QLocale(QLocale::English), locale}) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        if (translator->load(language, "trainwright", "_", ":/translations"))
            QCoreApplication::installTranslator(translator);
    }
}

} // namespace tw
