# Japanese: a model-written translation.

python-exception = { $exception }{ $message ->
        [none] { "" }
       *[other] : { $message }
    }
    .help = この例外が捕捉されなかったため、実行が終了しました。トレースバックはそのランクの出力にあります。
python-frame = { $file }、{ $line }行目、`{ $name }`内
python-syntax = { $exception }{ $message ->
    [none] { "" }
   *[other] : { $message }
}
python-two = `{ $file }`はPython 2用ですが、ラボで動くのはPython 3です
    .help = これらの変更を行ってください。割り算も確認しましょう。Python 3では`7 / 2`は3.5、`7 // 2`は3です。
python-change = { $lines }行目：`{ $old }`を`{ $new }`にします。
python-package-missing = ラボにPythonパッケージ`{ $name }`はありません
    .help = 使えるのは標準ライブラリ、numpy、mpi4pyです。自作のモジュールなら、名前を確認してファイルをプロジェクトに追加してください。「クラスタで実行」で、ほかの環境で動かすためのファイルを入手できます。
python-method-missing = ラボはmpi4pyの`{ $name }`に対応していません
    .help = プログラムの誤りではありません。ラボはMPI 3.1を実装しており、これはそれより後の規格の機能です。
python-service-missing = ラボは{ $what ->
        [threads] スレッドの起動
        [processes] プロセスの起動
       *[system] OSのこの機能
    }に対応していません
    .help = プログラムの誤りではありません。ここでのランクは1つのスレッドで、ネットワークもシェルもありません。
python-out-of-memory = MemoryError：このランクに{ $mebibytes } MiBを超えるメモリが必要です
    .help = 配列を小さくするか、不要な配列を削除してください。
python-start-ambiguous = 起動するファイルの候補が複数あります: { $names }
    .help = ページでは、起動したいファイルを開いてもう一度実行してください。リクエストでは`main`で、`./x run`では`--main`で指定します。
python-too-wide = ラボは、これほど大きな数では{ $what ->
        [none] この行
       *[other] `{ $what }`
    }を計算できません
    .help = サイズ、インデックス、numpyの古い乱数関数は、クラスタでは64ビットですが、ここでは32ビットです。小さい数を使ってください。乱数なら、`np.random.default_rng()`にはこの制限がありません。
python-calls-too-deep = Pythonの組み込み関数を経由する呼び出しの入れ子が、ブラウザの許す深さを超えました
    .help = 再帰に終わりがなければ、終了条件を付けてください。そうでなければ、`map`、`sum`、`repr`や演算子を経由せずに関数が自分を直接呼ぶようにするか、ループを使ってください。
python-main-missing = 起動するファイル`{ $name }`がありません

dtype-differs = { $function }は{ $name ->
        [none] 配列
       *[other] `{ $name }`
    }を{ $datatype }として扱いますが、dtypeは{ $dtype }です
    .help = MPIは何も変換しません。データ型は配列の中身に合わせる必要があります。{ $matching ->
        [none] 型と、各フィールドのオフセットを確認してください。
       *[other] { $matching }を使うか、配列のdtypeを変えるか、配列だけを渡してmpi4pyにデータ型を選ばせてください。
    }
array-too-small = { $function }が{ $name ->
        [none] 配列
       *[other] `{ $name }`
    }の末尾を越えます。範囲は{ $needed } × { $unit }ですが、配列の大きさは{ $holds }です
    .help = 配列を大きくするか、個数を減らしてください。Scatter、Gather、Alltoallの個数は1ランクあたりの値です。
array-changed-while-sending = { $started }がまだ送信中なのに、{ $name ->
        [none] 配列
       *[other] `{ $name }`
    }が変更されました
    .help = MPI_Waitでリクエストが完了するまで、配列はMPIのものです。先に完了を待つか、コピーを送ってください。
object-met-buffer-receive = ランク{ $sender }はPythonオブジェクトを送信しましたが、{ $function }が受け取るのは数値のバッファです
    .help = 小文字の関数はオブジェクトをpickle化し、大文字の関数は配列のメモリをコピーします。MPI_sendにはMPI_recvを、MPI_SendにはMPI_Recvを組み合わせてください。
buffer-met-object-receive = ランク{ $sender }はバッファを送信しましたが、{ $function }が受け取るのはPythonオブジェクトです
    .help = 小文字の関数はオブジェクトをpickle化し、大文字の関数は配列のメモリをコピーします。MPI_sendにはMPI_recvを、MPI_SendにはMPI_Recvを組み合わせてください。

null-buffer-python = 配列は、使うすべてのランクで作ってください。ルート以外で`None`にできるのは、Scatter、Gather、Reduceのルート側のバッファだけです。
op-needs-pairs-python = 値とint32からなる構造化dtype（`align=True`）と、MPI_DOUBLE_INTなどのペア型を使ってください。または、タプル`(value, rank)`をMPI_reduceに渡します。
truncated-python = 受信できるのは配列に収まる分までです。配列を大きくするか、先にMPI_ProbeとMPI_Get_countで調べてください。MPI_irecvの領域は、大きな`bytearray`を渡さない限り32 KiBです。
types-differ-python = MPIはバイト列をコピーするだけで、変換はしません。両側の配列のdtypeをそろえてください。`np.arange(n)`はint64、`np.empty(n)`はfloat64です。
collective-types-differ-python = MPIは値を変換しません。全ランクで配列のdtypeをそろえてください。`np.arange(n)`はint64、`np.empty(n)`はfloat64です。
collectives-differ-python = コミュニケータの全ランクが、大文字か小文字かもそろえて、同じ集団通信を同じ順序で呼ぶ必要があります。`if rank == …:`の中や、ランクによって回数の違うループの中に集団通信がないか確認してください。
unfinished-request-python = 呼び出しの戻り値を保持し、MPI_WaitかMPI_Waitallで完了させてください。捨てたリクエストは完了しません。
before-init-python = `mpi4py.rc.initialize = False`の場合は、プログラムが最初に自分でMPI_Initを呼びます。
init-twice-python = mpi4pyからMPIをインポートした時点でMPIは開始されます。この呼び出しは削除してください。
after-finalize-python = プログラムの終了時にmpi4pyがMPIを終了するので、MPI_Finalizeは省けます。
no-finalize-python = ランクは`sys.exit`で終えてください。MPIも終了されます。自分でMPIを開始したプログラムは、MPI_Finalizeも自分で呼びます。
missing-file-python = プログラムから見えるのは、プロジェクトのファイルと自分で作ったファイルです。データファイルをアップロードかドロップしてください。
