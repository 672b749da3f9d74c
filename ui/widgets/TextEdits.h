#pragma once

#include <QLineEdit>

namespace tw {

class OptionBox;

/// Accepts any typing, and leaves undo and redo to the document.
class TextEdit : public QLineEdit {
    Q_OBJECT

public:
    explicit TextEdit(const QString& objectName, const QString& placeholder = {});
    /// Leaves the caret alone when the text is already there.
    void showText(const QString& text);

protected:
    bool event(QEvent* event) override;
};

/// A number to type or step. Unlike a spin box it can show `$N` or `four`, for the rules to judge.
class CountEdit : public TextEdit {
    Q_OBJECT

public:
    CountEdit(const QString& objectName, int stepSize = 1);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void step(int direction);

    int m_stepSize;
};

/// A number and a unit, for a duration that the services write as `3600s`.
class DurationEdit : public QWidget {
    Q_OBJECT

public:
    explicit DurationEdit(const QString& objectName);
    void showDuration(const QString& duration);

signals:
    void edited(const QString& duration);

private:
    QString duration() const;
    void showUnit(int seconds);

    TextEdit* m_amount;
    OptionBox* m_unit;
};

} // namespace tw
