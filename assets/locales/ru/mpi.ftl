# Russian: a model-written translation.

null-pointer = В { $function } передан нулевой указатель как `{ $argument }`.
    .help = передайте адрес переменной или массив.
wild-pointer = Указатель, переданный в { $function } как `{ $argument }`, ведёт за пределы памяти программы.
    .help = проверьте, что он инициализирован и что переменная передана с `&`.
null-status = В { $function } передан нулевой указатель как `{ $argument }`. Open MPI это допускает, а MPICH аварийно завершается.
    .help = если статус не нужен, передайте MPI_STATUS_IGNORE, а для массива — MPI_STATUSES_IGNORE.
null-buffer = В { $function } передан нулевой указатель как `{ $argument }`, но количество равно { $count }.
    .help = выделите буфер в каждом процессе, который его использует. Нулевым вне корня может быть только корневой буфер Scatter, Gather и Reduce.
outside-memory = `{ $argument }` в { $function } выходит за пределы памяти программы.
    .help = проверьте, что указатель инициализирован, переменная передана с `&`, а количество не больше буфера.
misplaced-in-place = В этом процессе MPI_IN_PLACE нельзя передавать в { $function } как `{ $argument }`.
    .help = MPI_IN_PLACE заменяет буфер отправки (в Scatter — буфер приёма). В вызове с корнем его может передать только корень.
pack-overrun = Для { $function } нужно { $needed } Б в `{ $argument }`, а после `position` осталось лишь { $left }.
    .help = сколько места нужно данным, сообщает MPI_Pack_size. Обнулите `position` перед первым Pack или Unpack.
no-attached-room = Для { $function } нужно { $needed } Б присоединённого буфера, а присоединено { $attached }.
    .help = сначала вызовите MPI_Buffer_attach с размером сообщения плюс MPI_BSEND_OVERHEAD.
already-attached = Вызов { $function } сделан, когда уже присоединён другой буфер.
    .help = у процесса только один такой буфер. Сначала вызовите MPI_Buffer_detach.

null-handle = В { $function } передан { $null } как `{ $argument }`.
    .help = дескриптор пуст после освобождения и в процессах, которые конструктор не включил. Перед использованием сравните его с { $null }.
bad-handle = `{ $argument }` в { $function } — недопустимый { $expected }.
    .help = проверьте, что он задан до этого вызова и что аргументы идут в верном порядке.
freed-handle = Дескриптор `{ $argument }` в { $function } уже освобождён или завершён.
    .help = после освобождения или завершения дескриптора недействительны и все его копии.
frees-predefined = { $function } не может освободить предопределённый объект { $name }.
    .help = освобождайте только дескрипторы, созданные вашей программой.
predefined-attribute = { $function } не может изменить предопределённый атрибут.
    .help = создайте свой ключ через MPI_Comm_create_keyval.
wrong-request = { $needs ->
        [inactive] Для { $function } нужен неактивный постоянный запрос.
        [active] Для { $function } нужен активный запрос.
        [generalized] Для { $function } нужен запрос из MPI_Grequest_start.
       *[other] { $function } нельзя применить к запросу коллективной операции.
    }
    .help = завершите активный запрос через Wait или Test. Повторно запускать можно только запросы из вызовов вроде MPI_Send_init.
wrong-communicator = { $needs ->
        [intra] { $function } не работает с интеркоммуникатором.
        [inter] Для { $function } нужен интеркоммуникатор.
        [cartesian] Для { $function } нужен коммуникатор из MPI_Cart_create.
        [graph] Для { $function } нужен коммуникатор из MPI_Graph_create.
        [distributed] Для { $function } нужен коммуникатор из MPI_Dist_graph_create.
       *[other] Для { $function } нужен коммуникатор с топологией.
    }
    .help = конструктор не меняет старый коммуникатор. Передайте новый.

negative-count = Аргумент `{ $argument }` в { $function } равен { $value }.
    .help = количество не может быть отрицательным. Проверьте, как оно вычислено и задано ли в этом процессе.
out-of-range = Аргумент `{ $argument }` в { $function } равен { $value }, а должен быть от { $low } до { $high }.
    .help = проверьте, как он вычислен и в верном ли порядке идут аргументы.
not-one-of = Аргумент `{ $argument }` в { $function } равен { $value }, а допустимы только { $choices }.
    .help = проверьте порядок аргументов.
bad-rank = Аргумент `{ $argument }` в { $function } равен { $value }, а номера процессов здесь от 0 до { $last }.
    .help = если соседа нет, передайте MPI_PROC_NULL или замкните кольцо: `(rank + size - 1) % size`. Если программе нужно больше процессов, чем { $size }, увеличьте их число.
bad-root = Корень в { $function } равен { $value }, а номера процессов здесь от 0 до { $last }.
    .help = все процессы передают один и тот же корень — один из процессов коммуникатора (их { $size }).
bad-tag = Аргумент `{ $argument }` в { $function } равен { $value }.
    .help = тег — это число от 0 до { $largest }. При приёме можно указать и MPI_ANY_TAG.
misplaced-wildcard = В { $function } передан { $wildcard } как `{ $argument }`.
    .help = значение «любой» допустимо только при приёме или в Probe. При отправке получатель и тег указываются явно.
repeated-rank = Процесс { $value } дважды указан в `{ $argument }` вызова { $function }.
    .help = каждый процесс входит в группу один раз.
not-a-subgroup = В группе, переданной в { $function }, есть процессы не из этого коммуникатора.
    .help = постройте группу из MPI_Comm_group того же коммуникатора.
overlapping-groups = У двух групп в { $function } есть общий процесс.
    .help = `remote_leader` — это номер лидера другой группы в `peer_comm`.
grid-too-large = { $function } описывает { $cells } { $cells ->
        [one] процесс
        [few] процесса
        [many] процессов
       *[other] процесса
    }, а в коммуникаторе их { $size }.
    .help = задайте число процессов не меньше { $cells } или поручите выбор размеров MPI_Dims_create.
grid-does-not-divide = { $function } не может разместить { $nodes } { $nodes ->
        [one] процесс
        [few] процесса
        [many] процессов
       *[other] процесса
    } при размерах с произведением { $fixed }.
    .help = произведение размеров должно равняться числу процессов. MPI_Dims_create заполняет только те, что равны 0, поэтому сначала обнулите их.
bad-info-text = Строка `{ $argument }` в { $function } пуста или длиннее { $longest } симв.
    .help = сократите её.
no-such-info-key = { $function } не находит ключ `{ $key }`.
    .help = есть ли ключ, сообщает MPI_Info_get.

uncommitted = В { $function } как `{ $argument }` передан незарегистрированный тип данных.
    .help = прежде чем передавать данные производного типа, вызовите для него MPI_Type_commit.
type-too-large = Тип данных в { $function } слишком велик или слишком глубоко вложен.
    .help = проверьте его количества, шаги и смещения.
no-contents = В { $function } передан предопределённый тип данных, у которого нет состава.
    .help = сначала вызовите MPI_Type_get_envelope: у предопределённого типа combiner равен MPI_COMBINER_NAMED.
unknown-representation = { $function } не знает представления данных `{ $name }`.
    .help = для упаковки есть "external32", для файлов — "native" или "external32".
op-not-defined = Операция { $op } не определена для { $datatype }.
    .help = для MPI_SUM, MPI_PROD, MPI_MAX и MPI_MIN нужны числа, а для логических и побитовых операций — целые.
op-on-pairs = Операция { $op } не определена для { $datatype }: это пара из значения и индекса.
    .help = для одного значения нужен тип данных { $single }. Пары предназначены для MPI_MAXLOC и MPI_MINLOC.
op-needs-pairs = Для { $op } нужны пары из значения и индекса, а не { $datatype }.
    .help = передайте структуру из значения и int с парным типом, например MPI_DOUBLE_INT или MPI_2INT. Для одного лишь значения используйте MPI_MAX или MPI_MIN.
op-on-derived-type = Операция { $op } не определена для производного типа данных.
    .help = выполните редукцию базовых элементов с их типом и большим количеством или напишите операцию через MPI_Op_create.
op-only-for-windows = { $op } нельзя использовать в { $function }.
    .help = эта операция только для односторонних вызовов вроде MPI_Accumulate.
op-on-characters = Стандарт не определяет { $op } для текстового типа { $datatype }. MPICH это допускает.
    .help = для небольших чисел используйте MPI_SIGNED_CHAR или MPI_UNSIGNED_CHAR.

truncated = В сообщении от процесса { $sender } — { $elements } × { $datatype } ({ $sent } Б), а количество при приёме равно { $count } ({ $room } Б).
    .help = количество при приёме — это максимум. Сделайте его не меньше, чем у отправителя, или сначала вызовите MPI_Probe и MPI_Get_count.
types-differ = Процесс { $sender } отправил { $sent }, а приём ожидает { $expected }.
    .help = MPI копирует байты, не преобразуя их. Используйте один тип данных с обеих сторон.
type-names-differ = Процесс { $sender } отправил { $sent }, а приём ожидает { $expected }. На этой машине они случайно совпадают.
    .help = используйте один тип данных с обеих сторон.
ready-send-too-early = Сообщение, отправленное процессом { $sender } по готовности, пришло раньше, чем начат приём.
    .help = MPI_Rsend допустим, только если известно, что приём уже начат. MPI_Send годится всегда.
collective-amount = В { $function } другой процесс отправил { $sent } Б, а этот ожидает { $expected }.
    .help = объёмы должны совпадать. В Scatter, Gather и Alltoall количество задаётся на один процесс, а не на все.
groups-differ = Процесс { $other } входит в эту группу, но передал в { $function } другую.
    .help = все члены группы передают одну и ту же группу.
topologies-differ = Процесс { $other } описал в { $function } другую топологию.
    .help = все процессы передают одинаковые размеры, периодичность или рёбра.

before-init = Вызов { $function } сделан до MPI_Init.
    .help = сначала вызовите MPI_Init, в начале `main`.
after-finalize = Вызов { $function } сделан после MPI_Finalize.
    .help = вызывайте MPI_Finalize последним.
clock-outside-mpi = Вызов { $function } сделан до MPI_Init или после MPI_Finalize. Некоторые библиотеки MPI при этом аварийно завершаются.
    .help = перенесите его между ними.
init-twice = MPI уже запускался, поэтому { $function } завершается ошибкой.
    .help = программа вызывает MPI_Init один раз и не может начать заново после MPI_Finalize.
no-finalize = Этот процесс завершился, не вызвав MPI_Finalize.
    .help = каждый процесс перед выходом вызывает MPI_Finalize. Чтобы остановить все процессы после ошибки, вызовите MPI_Abort.
aborted = Программа вызвала MPI_Abort с кодом { $code }.
    .help = MPI_Abort завершает все процессы. Причина может быть в выводе.
callback-failed = Функция, вызванная из { $function }, вернула код ошибки { $code }.
    .help = если всё в порядке, функция обратного вызова возвращает MPI_SUCCESS.
raised = Программа сообщила об ошибке с кодом { $code } через { $function }.
    .help = обработчик ошибок по умолчанию прекращает выполнение.
unreceived-message = Сообщение от процесса { $sender } процессу { $receiver } (тег { $tag }, { $bytes } Б) так и не принято.
    .help = каждой отправке нужен приём до MPI_Finalize. Проверьте у получателя границы цикла, источник и тег.
unfinished-request = Запрос { $started } не завершён до MPI_Finalize.
    .help = завершайте каждый запрос через MPI_Wait или MPI_Waitall. Дайте каждому вызову свою переменную запроса.
request-overwritten = Запрос { $started } потерян: до его завершения { $by } в строке { $line } записывает в ту же переменную другой.
    .help = MPI_Wait завершает только последний запрос, записанный в переменную. Используйте массив с элементом на каждый вызов и MPI_Waitall.
frees-active-receive = { $function } освобождает незавершённый приём, и программа не узнает, когда пришли данные.
    .help = вместо этого завершите его через MPI_Wait.
leaked = Объект, созданный здесь вызовом { $made }, не освобождён.
    .help = когда он больше не нужен, вызовите { $free }.

old-name = Функция { $function } удалена в MPI 3. Здесь она работает, но Open MPI её не принимает.
    .help = современная форма — { $modern }.
old-bound-marker = MPI_LB и MPI_UB удалены в MPI 3. Здесь они работают, но Open MPI их не принимает.
    .help = задавайте границы типа через MPI_Type_create_resized.
unsupported = Лаборатория не поддерживает { $function }.
    .help = это не ошибка вашей программы. «Запуск на кластере» даст файлы для запуска с настоящим MPI.
unsupported-service = Лаборатория этого не поддерживает: { $what }
    .help = это не ошибка вашей программы. Уберите этот вызов или запустите программу на кластере.
program-fault = Программа остановила себя: { $what }
    .help = подробности могут быть в выводе.
out-of-memory = Для { $function } нужно { $bytes } Б — больше, чем осталось у процесса.
    .help = уменьшите массивы или освободите ненужные.
too-many-handles = { $function } не может создать ещё один { $expected }: их уже больше миллиона.
    .help = освободите или завершите ненужные.
