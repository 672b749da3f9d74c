#pragma once

#include <QDialog>

class QListWidget;
class QTextBrowser;
class QUrl;

namespace tw {

/// The pages of docs/, which are built into the program.
class Manual : public QDialog {
    Q_OBJECT

public:
    /// Shows a place such as `guide.md#tier`, in the one manual that `parent` has.
    static void showPlace(const QString& place, QWidget* parent);

private:
    explicit Manual(QWidget* parent);
    void follow(const QUrl& link);
    void restyle();

    QListWidget* m_pages;
    QTextBrowser* m_text;
    QString m_page;
};

} // namespace tw
