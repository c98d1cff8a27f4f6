# Russian: a model-written translation.

lesson = Урок
own-program = Своя программа
ranks = Процессы
fewer-ranks = На один процесс меньше
more-ranks = На один процесс больше
run = Пуск
run-hint = Пуск (Ctrl+Enter)
stop = Стоп
mode = Режим
mode-check = Анализ
mode-check-hint = Сохранять каждый буфер и искать ошибки
mode-fast = Быстро
mode-fast-hint = Оптимизировать и ничего не сохранять, чтобы измерить время
theme = Светлая или тёмная тема
status-queued = Ждём предыдущий запуск…
status-downloading = Разовая загрузка компилятора: { $megabytes } МБ
status-compiling = Компиляция…
status-running = Выполнение…
status-trying-schedules = Пробуем другие порядки сообщений…
status-finished = Готово за { $time }
status-replayed = Запись запуска
status-stopped = Остановлено
status-not-compiled = Ошибка компиляции
status-outdated = Устарело: нажмите «Пуск»

region-program = Программа
editor-label = Исходный текст { $name }. Чтобы выйти из редактора, нажмите Escape, затем Tab.
files = Файлы
file-tools = Действия с файлами
file-name = Имя файла
file-language = Язык этого файла
file-add = Новый файл
file-upload = Загрузить исходники или данные (или перетащите их на страницу)
file-download = Скачать этот файл
file-rename = Переименовать этот файл
file-delete = Удалить этот файл
file-is-data = В файле { $name } — { $bytes } Б данных. Программа может открыть его по этому имени. Редактор показывает только текст UTF-8 размером до 4 МиБ.
options = Опции
options-hint = Аргументы, ввод и флаги компилятора
arguments = Аргументы
flags = Флаги компилятора
stdin = Стандартный ввод процесса 0

undo = Отменить
dismiss = Скрыть
bad-ranks = Число процессов должно быть от 1 до { $most }, а не `{ $text }`.
bad-file-name = `{ $name }` не может быть именем файла. Подойдёт, например, `util.h` или `data/input.txt`.
file-name-taken = Файл с именем `{ $name }` уже есть.
mistaken-language = Файл `{ $name }` похож на программу на { $language }, но его имя говорит о другом.
change-language = Переименовать
pasted-fortran = Файл `{ $name }` похож на Fortran, а этот язык лаборатория не выполняет. Она выполняет C, C++ и Python.
files-removed = Удалено: `{ $names }`.
files-replaced = Загрузка заменила: `{ $names }`.
file-unreadable = Браузер не смог прочитать `{ $name }`. Если это папка, выберите файлы внутри неё.
file-too-large = Файл `{ $name }` не помещается: файлы проекта вместе могут занимать до { $megabytes } МиБ.
unclosed-quote = В `{ $text }` не закрыта кавычка.
picture-not-saved = Браузер не смог сохранить схему в PNG. Попробуйте SVG.
exported-renaming = { exported } Эти файлы там называются иначе: `{ $changes }`.

region-results = Результаты
findings = Диагностика
finding-places = Строки, о которых идёт речь
help = Совет:
views = Вкладки
view-buffers = Буферы
view-messages = Сообщения
view-datatype = Тип данных
view-requests = Запросы
view-performance = Скорость
view-output = Вывод
view-timeline = Хронология
enlarge = Развернуть схему на всю страницу
outdated = Устарело
outdated-hint = С тех пор программа или её настройки изменились.
stage-empty = Нажмите «Пуск», чтобы увидеть буферы каждого процесса до и после каждого вызова.
stage-running = Схема появится, когда программа завершится.
stage-not-compiled = Схемы пока нет: программа не скомпилировалась.
stage-no-calls = В этом запуске не было обменов, рисовать нечего.
stage-fast = Режим «Быстро» ничего не сохраняет. Чтобы увидеть буферы, выберите «Анализ» и запустите снова.
calls-cut = Сохранены не все вызовы программы, а только { $count }. Проверены все.
output-none = Ничего не напечатано.
output-order = Порядок вывода
output-by-rank = По процессам
output-by-time = По времени
output-later = Напечатано после текущего шага
output-exit-code = Код завершения { $code }
output-left-out = Здесь пропущено байтов: { $bytes }
output-download = Скачать всё
files-written = Записанные файлы

previous = Назад
next = Далее
play = Показ
pause = Пауза
step = Шаг
step-of = Шаг { $step } из { $steps }
axis-steps = По шагам
axis-time = По времени

picture-label = Схема: { $title }
picture-with-keys = Схема: { $title }. Клавиши со стрелками перемещают выделение.
picture-controls = Управление схемой
picture-exports = Другие формы схемы
picture-as-text = Текстом
picture-save = Сохранить схему в { $format }
replay = Повтор
hide-result = Скрыть итог
result-hidden = Итог скрыт.
show-result = Показать итог
old-values = Что было
zoom-in = Увеличить
zoom-out = Уменьшить

algorithm = Алгоритм
algorithm-linear = Линейный
algorithm-linear-idea = Данные идут прямо получателю или через один процесс. Просто, но вся работа достаётся этому процессу.
algorithm-binomial-tree = Бином. дерево
algorithm-binomial-tree-idea = Процессы передают данные по биномиальному дереву, поэтому вдвое большему их числу нужен лишь один лишний раунд.
algorithm-ring = Кольцо
algorithm-ring-idea = Каждый процесс общается только с соседями. Раундов много, зато нет узкого места.
algorithm-recursive-doubling = Рекурсивное удвоение
algorithm-recursive-doubling-idea = Процессы попарно обмениваются тем, что у них есть, и в каждом раунде партнёр вдвое дальше.
sweep-start = Измерить ускорение
sweep-idea = Замеряет время программы в режиме «Быстро» при разном числе процессов. У этой машины { $cores } { $cores ->
    [one] ядро
    [few] ядра
    [many] ядер
   *[other] ядра
}.
