deadlock-of-threads = { $count ->
        [1] デッドロック：スレッドが待っていますが、それを起こせるスレッドがありません
       *[other] デッドロック：ランクの{ $count }個のスレッドがすべて待っていて、他を起こせるスレッドがありません
    }
    .help = ロックはどこでも同じ順序で取り、どの経路でも解放してください。条件変数は、条件を調べるループの中で待ちます。バリアにはすべてのスレッドが到達する必要があります。
thread-waits-in-call = ランク{ $rank }のスレッド{ $thread }は、{ $line }行目の{ $function }で待っています。
thread-waits-for-thread = ランク{ $rank }のスレッド{ $thread }は、{ $line }行目でスレッド{ $other }の終了を待っています。
threads-wait = ランク{ $rank }のスレッド{ $threads }は、{ $line }行目で{ $reason ->
        [thread] スレッドの終了
        [mutex] ミューテックス
        [rwlock] 読み書きロック
        [condition] 条件変数のシグナル
        [barrier] バリア
        [semaphore] セマフォ
        [initialiser] 実行中の初期化
        [atomic] アトミック変数の変化
        [critical] クリティカルセクション
        [openmp-lock] OpenMPのロック
        [ordered] orderedセクションの順番
       *[tasks] タスク
    }{ $name ->
        [none] {""}
       *[other] {"（"}`{ $name }`）
    }を待っています。
lock-is-held = { $thread ->
        [none] それは{ $line }行目であるスレッドが取り、解放しないまま終了しました。
       *[other] それはスレッド{ $thread }が{ $line }行目から保持しています。
    }
more-threads-wait = ほかに{ $count }個のスレッドが待っています。

threads-without-level = プログラムはスレッドを起動しますが、MPIにはスレッドが1つだけだと伝えています
    .help = メインスレッドだけがMPIを呼ぶ限り、現在のライブラリでは動きます。それを明示するには`MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided)`で開始してください。
call-from-other-thread = スレッド{ $thread }が{ $function }を呼んでいますが、{ $level }ではメインスレッドしかMPIを呼べません
    .help = 並列領域の外か`#pragma omp master`の中で呼んでください。またはMPI_Init_threadでMPI_THREAD_SERIALIZED（一度に1スレッド）かMPI_THREAD_MULTIPLEを要求してください。
question-from-other-thread = { $function }がメイン以外のスレッドから呼ばれています。{ $level }はこれを保証しません
    .help = 現在のライブラリはそれでも答えます。移植性のためには、スレッドを起動する前に一度だけ呼んでください。
calls-at-once = スレッド{ $other }が{ $line }行目の{ $other_function }の中にいる間に、スレッド{ $thread }が{ $function }を呼んでいます。MPI_THREAD_SERIALIZEDでは禁止されています
    .help = 呼び出しをクリティカルセクションか同じミューテックスで守るか、MPI_Init_threadでMPI_THREAD_MULTIPLEを要求してください。
finalize-from-other-thread = スレッド{ $thread }がMPI_Finalizeを呼んでいますが、MPIを開始したのはスレッド{ $main }です
    .help = MPIを開始したスレッドが、他のスレッドの呼び出しが終わった後でMPIを終了する必要があります。
finalize-during-call = スレッド{ $other }がまだ{ $line }行目の{ $other_function }の中にいるのに、MPI_Finalizeが呼ばれました
    .help = MPI_Finalizeの前に、MPIを使うスレッドの終了を待ってください。

thread-stack-full = スレッドでスタックオーバーフロー：ローカル変数がスタックに収まりません
    .help = プログラムが別の大きさを指定した場合やスレッドが非常に多い場合を除き、スレッドのスタックは{ $mebibytes } MiBです。大きな配列は`malloc`で確保し、再帰が必ず終わるか確認してください。
too-many-threads = この実行では、1つのランクが同時に持てるスレッドは{ $most }個までです
    .help = これはラボの制限です。起動するスレッドを減らすか、先にいくつか終了させてください。
no-room-for-thread = 新しいスレッドのスタックが、ランクの{ $mebibytes } MiBに収まりません
    .help = これはラボの制限です。起動するスレッドを減らすか、スタックを小さくしてください。
