## スレッド間のデータ競合

thread-race = { $name ->
    [none] データ競合：複数のスレッドが同じメモリを使っていますが、順序を決めるものがありません
   *[other] `{ $name }`でデータ競合：2つのアクセスの順序を決めるものがなく、一方は書き込みです
}
    .help = { $advice ->
        [reduction] 各スレッドが`{ $variable }`に加算するなら`reduction(+:{ $variable })`と書いてください。`+`の代わりに`*`、`max`、`min`も使えます。その他の更新には、直前に`#pragma omp atomic`か`#pragma omp critical`を置いてください。前の反復の値が必要なループは並列化できません。
        [critical] 更新の直前に`#pragma omp atomic`を、長い更新なら`#pragma omp critical`を置いてください。`reduction`節のほうが速く、配列も指定できます：`reduction(+:{ $variable }[:n])`。
        [private] `{ $variable }`は全スレッドで共有されています。`private({ $variable })`でスレッドごとに持たせるか、並列領域の中で宣言してください。`lastprivate({ $variable })`なら最後の反復の値が残ります。共有するつもりなら、`single`、`critical`、`atomic`の中で書き込んでください。
        [threadprivate] `{ $variable }`はグローバルまたは`static`なので、全スレッドで共有されています。ローカル変数にするか、`private({ $variable })`または`#pragma omp threadprivate({ $variable })`でスレッドごとに持たせてください。共有するつもりなら、`single`、`critical`、`atomic`の中で書き込んでください。
        [same-element] 2つのスレッドが同じ要素に書き込んでいます。`{ $variable }`が作業用なら、`private`にするか並列領域の中で宣言して、スレッドごとに持たせてください。そうでなければ、各要素に1つのスレッドだけが書き込むよう添字を確かめてください。
        [dependence] ある反復が別の反復の書き込む値を使うため、並列には実行できません。結果を別の配列に書くか、別のループを並列化してください。
        [nowait] あるスレッドが前の構文にいる間に、別のスレッドが次の構文へ進んでいます。間の`nowait`を外すか、`#pragma omp barrier`を加えてください。
        [barrier] 一方が先でなければならないなら、間に`#pragma omp barrier`を置いてください。`master`や`nowait`付きの構文の終わりにはバリアがありません。どちらが先でもよいなら、両方を`#pragma omp critical`に入れてください。
        [sections] セクションは同時に実行されます。それぞれに別の変数を使うか、両方のアクセスを`#pragma omp critical`に入れてください。
        [depend] タスクの実行順は決まっていません。`depend(out: { $variable })`と`depend(in: { $variable })`、または`#pragma omp taskwait`で順序を付けるか、更新を`#pragma omp atomic`で保護してください。
        [taskwait] タスクは、待たれるまでの間いつ実行されるか分かりません。もう一方のアクセスの前に`#pragma omp taskwait`を置いてください。これは子タスクだけを待ち、`taskgroup`はその子孫も待ちます。値だけが必要なら`firstprivate({ $variable })`を使ってください。
        [same-lock] ロックが`{ $variable }`を守るのは、読み出しも含むすべてのアクセスが同じロックを取る場合だけです。名前の違う`critical`どうしは排他になりません。
        [all-atomic] アトミックなアクセスが安全なのは、相手もアトミックな場合だけです。読み出しも含めて`{ $variable }`へのすべてのアクセスをアトミックにするか、順序を付けてください。
        [argument] 新しいスレッドがまだ`{ $variable }`を読んでいるかもしれないのに、親が書き換えています。引数の配列の要素を1つずつ渡すなど、スレッドごとに別のコピーを渡してください。
        [join] スレッドがまだ`{ $variable }`に書き込んでいるかもしれないのに、親が読み出しています。先にスレッドをjoinするか、両方のアクセスを同じミューテックスで保護してください。フラグはアトミックにする必要があり、`volatile`では足りません。
        [mutex-in-cpp] `{ $variable }`にアクセスするたびに`std::lock_guard`で同じ`std::mutex`を取るか、`std::atomic`にしてください。アトミックなフラグでデータを渡すには、`memory_order_relaxed`ではなく`memory_order_release`と`memory_order_acquire`が必要です。
       *[mutex-in-c] `{ $variable }`にアクセスするたびに`pthread_mutex_lock`で同じミューテックスを取るか、`_Atomic`にしてください。`volatile`では足りません。アトミックなフラグでデータを渡すには、`memory_order_relaxed`ではなく`memory_order_release`と`memory_order_acquire`が必要です。
    }
racing-access = スレッド{ $thread }が{ $line }行目で、{ $construct ->
    [loop] 並列ループの中で
    [sections] セクションの中で
    [single] `single`の中で
    [master] `master`の中で
    [task] タスクの中で
   *[other] {""}
}{ $guard ->
    [locked] ロックを取って
    [atomic] アトミックに
   *[other] {""}
}{ $name ->
    [none] このメモリ
   *[other] `{ $name }`
}{ $access ->
    [write] に書き込みます
   *[read] を読み出します
}。
racing-on-one-thread = 今回は1つのスレッドが両方を実行しましたが、別の実行では2つのスレッドに分かれることがあります。
