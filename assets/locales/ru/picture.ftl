# Russian: a model-written translation.

rank-word = Проц.
root = корень
unnamed-buffer = буфер
zoom-fit = Вписать
unit-bytes = { $amount } Б
unit-kilobytes = { $amount } кБ
unit-megabytes = { $amount } МБ
unit-gigabytes = { $amount } ГБ
unit-microseconds = { $amount } мкс
unit-milliseconds = { $amount } мс
unit-seconds = { $amount } с
fact-lines = { $count ->
    [1] строка { $list }
   *[other] строки { $list }
}
fact-messages = { $count } { $count ->
    [one] сообщение
    [few] сообщения
    [many] сообщений
   *[other] сообщения
}

heading-before = ДО
heading-after = ПОСЛЕ
heading-old = ЧТО БЫЛО
name-in-place = { $name } (на месте)
name-window = { $name } (окно)
name-buffer-at = буфер в { $name }
no-elements = нет элементов
cell-index = индекс { $index }
group-title = { $name }: { $ranks }
rank-in-group = лок. { $rank }
root-keeps = корень оставляет своё
only-root-receives = получает только корень
part-to-rank = процессу { $rank }
part-to = для { $rank }
part-from-rank = от проц. { $rank }
part-from = от { $rank }
counts-title = Части «{ $name }» в процессе { $rank }
counts-count = Кол-во
counts-displacement = Смещение
fact-amount = { $count } × { $datatype }
fact-amount-each = { $count } × { $datatype } на процесс
fact-root = корень { $rank }
fact-root-in-group = корень { $local } в { $name } = { $ranks }
fact-tag = тег { $tag }
legend-badge = от какого процесса значение
legend-part = процесс, которому идёт или от которого пришла часть
legend-rounded = округлено: выберите ячейку, чтобы увидеть все цифры
legend-gap = вызов пропускает эту память
legend-out-of-bounds = вне переменной
legend-unsent = не отправлено
legend-untouched = не записано MPI
legend-never-arrived = не пришло
legend-unrecorded = не сохранено
legend-hidden = скрыто
legend-heat = чем ярче, тем больше: от { $least } до { $most }
legend-sampled = полвысоты: известно по одному отсчёту
explain-predict = Что окажется в буферах справа? Решите, а затем откройте результат.
explain-no-elements = На этом шаге никуда не приходит ни одного элемента.
explain-out-of-bounds = `{ $name }` лежит вне переменной: вызов затрагивает чужую память.
explain-one-sided = Односторонний вызов лишь начинает передачу: результат появится после следующей синхронизации.
explain-gap = Вызов пропускает `{ $name }`.
explain-unrecorded = Элемент `{ $name }` участвовал в вызове, но его значение не сохранено.
explain-cut = Поэлементно сохранено { $recorded } из { $length }.
explain-left-out = Не показано буферов этого шага: { $count }.
explain-text = Буфер как текст: `{ $text }`.
explain-nonblocking = Неблокирующий вызов лишь начинает передачу: результат появится после ожидания.
explain-goes-nowhere = Ни один сохранённый элемент не получен из `{ $name }`.
explain-to-file = Значение записывается в файл.
explain-from-file = Значение прочитано из файла.
explain-goes-to = Значение копируется в `{ $name }` ({ $ranks }).
explain-goes-into = Значение учитывается в `{ $name }` ({ $ranks }).
explain-never-arrived = Вызов не завершился, поэтому неизвестно, пришло ли что-нибудь в `{ $name }`.
explain-untouched = MPI не писал в `{ $name }`. Там по-прежнему { $old }, как до вызова.
explain-copied = Процесс { $to } получил это из `{ $source }` процесса { $from }.
explain-own = Процесс { $rank } получил это из своего `{ $source }`.
explain-in-place = Это собственная часть процесса { $rank }, она уже была на месте.
explain-source-unrecorded = Значение пришло от процесса { $from }.
explain-sources-unrecorded = Исходные значения не сохранены.
explain-scan = Scan даёт каждому процессу результат по него включительно. Для процесса { $rank } это { $ranks }.
explain-exscan = Exscan даёт каждому процессу результат всех предыдущих. Для процесса { $rank } это { $ranks }.
explain-tie = Значение { $value } дали { $ranks }; на результат это совпадение не влияет.
explain-tie-index = Значение { $value } дали { $ranks }, поэтому выбирается меньший индекс: { $index }.
explain-op-sum = Значения в этой позиции ({ $ranks }) складываются.
explain-op-prod = Значения в этой позиции ({ $ranks }) перемножаются.
explain-op-max = Наибольшее значение в этой позиции — у процесса { $rank }.
explain-op-min = Наименьшее значение в этой позиции — у процесса { $rank }.
explain-op-maxloc = Наибольшее значение, { $value }, — у процесса { $rank }, поэтому берётся и его индекс { $index }.
explain-op-minloc = Наименьшее значение, { $value }, — у процесса { $rank }, поэтому берётся и его индекс { $index }.
explain-pair-maxloc = В паре процесса { $rank } наибольшее значение, поэтому она и есть результат, вместе с индексом. При равенстве побеждает меньший индекс.
explain-pair-minloc = В паре процесса { $rank } наименьшее значение, поэтому она и есть результат, вместе с индексом. При равенстве побеждает меньший индекс.
explain-op-land = Результат равен 1, только если среди значений нет 0.
explain-op-lor = Результат равен 1, если хотя бы одно значение не 0.
explain-op-lxor = Результат равен 1, если число ненулевых значений нечётно.
explain-op-band = Бит результата равен 1, только если он равен 1 во всех значениях.
explain-op-bor = Бит результата равен 1, если он равен 1 хотя бы в одном значении.
explain-op-bxor = Бит результата равен 1, если он равен 1 в нечётном числе значений.
explain-op-user = `{ $op }` объединяет значения в таком порядке: { $ranks }.
describe-before = Процесс { $rank } отправляет `{ $name }`: { $values }
describe-after = После вызова в `{ $name }` процесса { $rank }: { $values }
describe-old = До вызова в `{ $name }` процесса { $rank } было: { $values }
describe-hidden = Результат в `{ $name }` процесса { $rank } скрыт.
describe-never-arrived = В `{ $name }` процесса { $rank } ничего не пришло.
describe-part = Часть процесса { $rank }: количество { $count }, смещение { $displacement }.

pause-heading = Время каждого процесса в вызове
never-returned = не вернулся
explain-never-returned = Запуск закончился во время этого вызова.
explain-barrier = Барьер не передаёт данных. Ни один процесс не выйдет из него, пока не придёт последний.
explain-finalize = Здесь программа заканчивает работу с MPI.
explain-no-buffers = В этом запуске не сохранено ни одного буфера.
explain-no-data = `{ $call }` не передаёт данных программы.
explain-to-nobody = У одной из отправок ({ $ranks }) получатель — MPI_PROC_NULL, поэтому она ничего не передаёт.
explain-from-nobody = У одного из приёмов ({ $ranks }) отправитель — MPI_PROC_NULL, поэтому он не меняет свой буфер.
explain-groups = Каждая рамка — новый коммуникатор. В кружке — номер процесса в MPI_COMM_WORLD, под ним — его номер в новом.
explain-no-group = Результат — MPI_COMM_NULL: { $ranks }.
describe-pause = Процесс { $rank } в `{ $call }`: { $time }
timeline-key = линия: счёт · пунктир: ожидание · заливка: вызов
timeline-waits = ждёт
timeline-from = от { $time }
describe-step = Шаг { $step }: `{ $calls }` ({ $ranks })

round = РАУНД { $number }
round-result = ИТОГ
round-message = проц. { $from } → проц. { $to }, { $size }
fact-rounds = { $count } { $count ->
    [one] раунд
    [few] раунда
    [many] раундов
   *[other] раунда
}
rounds-not-collective = Здесь видны сообщения внутри коллективной операции, например `MPI_Bcast` или `MPI_Reduce`. На этом шаге её нет.
rounds-none = В этом вызове не отмечено сообщений между процессами.
explain-round = В раунде { $number } — { $count } { $count ->
    [one] сообщение
    [few] сообщения
    [many] сообщений
   *[other] сообщения
}{ $unlisted ->
    [0] { "" }
   *[other] , из них не показано: { $unlisted }
}. Выберите раунд, чтобы увидеть, что несут его сообщения.
describe-round = Раунд { $number }, от процесса к процессу: { $list }

datatype-none = На этом шаге нет буфера, а значит, и типа данных.
datatype-one = Один элемент «{ $name }» по байтам
datatype-in = Поверх «{ $name }» в процессе { $rank }
datatype-gap = пропуск
datatype-padding = выравн.
datatype-more = и т. д.
datatype-next = здесь начнётся следующий
datatype-item = элемент { $number } с байта { $start }
datatype-rest = ещё { $count } { $count ->
    [one] элемент
    [few] элемента
    [many] элементов
   *[other] элемента
}
fact-size = размер { $bytes } Б
fact-extent = протяжённость { $bytes } Б
fact-lower-bound = нижняя граница { $bytes }
legend-block = отправляемые данные
legend-type-gap = пропуск (не в масштабе)
explain-type-dense = Элемент `{ $name }` содержит { $size } Б данных без пропусков. Следующий начинается через { $extent } Б.
explain-type-gaps = Элемент `{ $name }` содержит { $size } Б данных, но занимает { $extent }: пропуски MPI не передаёт. Следующий начинается через { $extent } Б.
explain-type-interleaves = Элемент `{ $name }` содержит { $size } Б данных. Его протяжённость всего { $extent } Б, поэтому следующий начинается раньше, чем кончается этот, и они чередуются.
explain-left-out-members = `{ $name }` не включает эти поля структуры: { $list }.
describe-type = У `{ $name }` размер { $size }, протяжённость { $extent } и нижняя граница { $bound }, в байтах.
describe-block = С байта { $offset }: { $count } × `{ $datatype }`

requests-none = В этом запуске не было неблокирующих вызовов вроде `MPI_Isend` или `MPI_Irecv`, поэтому нет и запросов.
fact-requests = { $shown } из { $count }
request-call = { $call }, строка { $line }
request-unfinished = не завершён
request-unrecorded = конец не сохранён
request-owns-send = не менять `{ $name }` ({ $count } × { $datatype })
request-owns-recv = не читать и не менять `{ $name }` ({ $count } × { $datatype })
request-owns-nothing = без буфера
explain-requests = Каждая полоса — запрос, от вызова, который его начал, до вызова, который его завершил. Всё это время буфер принадлежит MPI.
describe-request = Процесс { $rank } начинает `{ $call }` в строке { $line }: { $owns }.
describe-request-end = `{ $call }` в строке { $line } завершает его через { $time }.
describe-request-open = Ни один сохранённый вызов его не завершает.

traffic-title = Кто, кому и сколько отправил
traffic-from = ОТ
traffic-to = КОМУ
legend-traffic = чем ярче, тем больше: до { $most }
describe-traffic = { $count ->
    [0] Процесс { $rank } ничего не отправил.
   *[other] Процесс { $rank } отправил, по получателям: { $list }
}
load-title = Счёт и ожидание
legend-computing = счёт
legend-waiting = в вызовах MPI: ожидание или передача
describe-load = Процесс { $rank } считал { $computing } и провёл { $inside } в вызовах MPI.
sweep-cores = { $count } { $count ->
    [one] ядро
    [few] ядра
    [many] ядер
   *[other] ядра
}
fact-cores = у этой машины { sweep-cores }
legend-ideal = идеал
explain-sweep-short = Программа так коротка, что запуск длится дольше самой работы. Чтобы увидеть ускорение, дайте ей больше работы.

waits-title = Кто кого ждёт
waits-key = стрелка указывает на того, кого ждут
waits-ended = завершён
describe-wait = Процесс { $rank } ждёт в `{ $call }` { $on }.
describe-ended = Процесс { $rank } завершился.
