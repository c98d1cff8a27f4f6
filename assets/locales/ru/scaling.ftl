## Where a program runs

machine-own = Этот компьютер
machine-simulated = Модель кластера
machine-hint = Где выполняется программа и сколько у неё потоков
machine-own-idea = Время настоящее, а процессы делят ядра этого компьютера.
machine-simulated-idea = Программа выполняется по-настоящему, но время моделируется: у каждого процесса своё ядро, а сообщение идёт «задержка + байты / пропускная способность».
machine-named = Машина
machine-named-default = Обычный кластер
machine-named-ethernet = ПК в сети Ethernet
machine-named-supercomputer = Суперкомпьютер
machine-named-classroom = Круглые числа
machine-named-custom = Свои значения
figure-coresPerNode = Ядер на узел
figure-latencyUs = Задержка, мкс
figure-bandwidthGBs = Полоса, ГБ/с
figure-localLatencyUs = Задержка в узле, мкс
figure-localBandwidthGBs = Полоса в узле, ГБ/с
threads = Потоков на процесс
bad-cores = «{ figure-coresPerNode }»: нужно целое число от { $least } до { $most }, а не `{ $text }`.
bad-figure = { $figure ->
    [latencyUs] «{ figure-latencyUs }»
    [bandwidthGBs] «{ figure-bandwidthGBs }»
    [localLatencyUs] «{ figure-localLatencyUs }»
   *[localBandwidthGBs] «{ figure-localBandwidthGBs }»
}: нужно число от { $least } до { $most }, а не `{ $text }`.
bad-threads = Число потоков должно быть от 1 до { $most }, а не `{ $text }`.
bad-cluster = `{ $text }` в адресе не задаёт машину. Укажите одну из `{ $names }` или допустимые значения в JSON.
too-many-for-this-computer = На этом компьютере число процессов не больше { $most }. Уменьшите его, чтобы уйти с модели кластера.
link-bad-machine = В ссылке указан невозможный кластер или недопустимое число потоков.
status-simulated = Готово за { $time } (модель)
axis-simulated = Модельное время
output-simulated = Время модельное
fact-simulated = модельное время
fact-cluster = модель кластера ({ $cores } на узел, { $latency }, { $bandwidth })
timeline-from-simulated = { $time }, модель
unit-rate = { $size }/с

## Studies

study = Масштабируемость
study-strong = Сильная
study-weak = Слабая
study-ping-pong = Пинг-понг
study-collective = Алгоритмы
study-strong-idea = Замеряет время вашей программы в режиме «Быстро» на одной задаче при растущем числе процессов. Списки потоков и размеров необязательны; каждое значение даёт свою кривую.
study-weak-idea = Замеряет время программы на задаче, растущей вместе с числом процессов. Укажите размер для одного ядра, если программа не увеличивает задачу сама.
study-ping-pong-idea = Запускает встроенную программу, в которой два процесса пересылают сообщение туда и обратно.
study-collective-idea = Запускает встроенную программу, которая замеряет одну коллективную операцию с каждым из её алгоритмов.
study-start = Измерить
study-progress = измерено { $done } из { $count }
study-cores = Ядра: процессы × потоки
study-sizes = Размеры задачи
study-size-per-core = Размер на одном ядре
study-bytes = Байты
study-message-size = Размер сообщения
study-call = Операция
study-against = По оси X
study-channel = Передать размер через
channel-arguments = аргументы
channel-stdin = ввод
channel-flags = флаг компилятора
study-pattern = в таком виде
study-growth = Работа растёт как
study-log = Лог. оси
study-keep = Оставить для сравнения
study-keep-hint = Оставьте эти кривые, измените программу или машину и измерьте снова, чтобы увидеть обе версии
study-drop = Убрать остальные
study-csv = Сохранить измерения как таблицу
study-between-nodes = между узлами
study-within-node = внутри узла
study-bad-number = `{ $text }` не является целым числом от 1 до { $most }.
study-too-many-numbers = В списке может быть не больше { $most } чисел.
study-too-many-curves = Размеры и потоки вместе могут дать не больше { $most } кривых.
study-one-list = Несколько значений может иметь только величина по оси X.
study-no-runs = Запускать нечего. Число ядер должно делиться на число потоков.
study-needs-cluster = На этом компьютере число процессов не больше { $most }. Чтобы запустить больше, выберите вверху «Модель кластера».
study-no-placeholder = В `{ $text }` на месте размера должно стоять `{ $placeholder }`.
study-too-short = Это время слишком мало для часов.
measure-time = Время
measure-speed-up = Ускорение
measure-efficiency = Эффективность
measure-bandwidth = Пропускная способность
measure-simulated = { $measure } (модель)
series-size = n = { $size }
series-size-per-core = n = { $size } на одном ядре
series-threads = потоков на процесс: { $count }
series-serial = { $name } (последовательно { $share })
legend-simulated = модель
legend-timed = измерено
legend-amdahl = закон Амдала, подбор
explain-strong = Ускорение — это время на одном ядре, делённое на время на нескольких, а эффективность — ускорение на одно ядро.
explain-weak = Работа на ядро постоянна, поэтому в идеале время не меняется. Эффективность — это время на одном ядре, делённое на время на нескольких.
explain-base = Эффективность при наименьшем измеренном числе ядер ({ $base }) принята за 100%.
explain-amdahl = Закон Амдала подходит лучше всего, если последовательная доля равна { $share }; тогда ускорение не превысит { $most }.
explain-amdahl-none = Последовательной части по этим замерам не видно.
explain-decline = Когда ядер больше { $count }, время снова растёт. Закон Амдала этого не описывает, поэтому эти запуски в подбор не входят.
explain-own-cores = Сверх числа ядер этого компьютера ({ $cores }) выигрыша не будет. В модели кластера у каждого процесса своё ядро.
explain-size-unused = Похоже, размер ни на что не влияет. Проверьте, что программа читает его и не определяет заново.
explain-failed = Эти запуски не удались и на графике не показаны ({ $runs }).
explain-ping-pong = Время равно половине пути туда и обратно. Для короткого сообщения оно близко к задержке, для длинного — к размеру, делённому на пропускную способность.
explain-collective = Время одного вызова до завершения последнего процесса, при объёме { $size }.
explain-collective-by-size = Время одного вызова до завершения последнего процесса; процессов: { $ranks }.

## Where the time went

spent = Куда ушло время
spent-needs-cluster = Запуск на модели кластера в обоих режимах показывает также время каждой строки и критический путь.
spent-ranks-title = Время по процессам
spent-lines-title = Время по строкам
spent-peak = { $time } у процесса { $rank }
spent-elsewhere = В других местах
fact-mean = среднее по процессам
fact-between-nodes = между узлами { $size }
legend-transferring = передача
legend-idle = ожидание другого процесса
legend-node = узел (процессов: { $count })
legend-critical = критический путь
describe-spent = { $what }: счёт { $computing }, передача { $transferring }, ожидание { $waiting }
explain-spent = В сумме процессы тратят { $computing }% времени на счёт, { $transferring }% на передачу и { $waiting }% на ожидание.
explain-busiest = Дольше всех считает процесс { $rank }: { $most } при среднем { $mean }.
explain-thin-rows = Тонкая строка — среднее нескольких процессов. Выберите её, чтобы их увидеть.
explain-spent-lines = Счёт относится к строке своего цикла, а иначе — к следующему вызову. Выберите процесс выше, чтобы увидеть его строки.
critical-title = Критический путь
explain-critical = Эта цепочка определила время работы, поэтому ускорять стоит только то, что на ней лежит. Сообщения занимают в ней { $travel }, а процессы { $own }; больше всего ({ $most }) — { $ranks }.
explain-critical-cut = Путь слишком длинный, и здесь только его начало.
explain-traffic-groups = Ячейка объединяет по { $count } отправителей и получателей. Выберите строку и увеличьте, чтобы увидеть отдельные процессы.

## Many ranks

look-at = К процессу
overview-call = ВЫЗОВ
overview-values = Первый элемент у всех процессов ({ $count }): чем ярче, тем больше
overview-times = Время в вызове у всех процессов ({ $count }): чем ярче, тем дольше
legend-thin = остальные процессы: ярче, где их больше в вызове
explain-goes-out-of-view = Ни у одного из показанных процессов нет записанного элемента из `{ $name }`.
explain-only-in-view = Учтены только показанные процессы.
explain-op-many = `{ $op }` объединяет значения; их дают { $ranks }.
explain-chosen-from = Источник результата: { $ranks }.
explain-round-many = Сообщений в раунде { $number }: { $count }. Сообщения процесса { $rank } выделены цветом, а тонкая строка объединяет несколько процессов.
output-other-ranks = Показать другие процессы ({ $count }, с { $first } по { $last })
