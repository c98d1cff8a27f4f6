# Japanese: a model-written translation.

null-pointer = { $function }の`{ $argument }`にヌルポインタが渡されました。
    .help = 変数のアドレスか配列を渡してください。
wild-pointer = { $function }の`{ $argument }`に渡されたポインタは、プログラムのメモリの外を指しています。
    .help = 初期化されているか、変数に`&`を付けて渡したかを確認してください。
null-status = { $function }の`{ $argument }`にヌルポインタが渡されました。Open MPIでは動きますが、MPICHでは異常終了します。
    .help = ステータスが不要なら、MPI_STATUS_IGNORE（配列にはMPI_STATUSES_IGNORE）を渡してください。
null-buffer = { $function }の`{ $argument }`はヌルポインタですが、個数は{ $count }です。
    .help = バッファは、使うすべてのランクで確保してください。ルート以外でヌルにできるのは、Scatter、Gather、Reduceのルート側のバッファだけです。
outside-memory = { $function }の`{ $argument }`が、プログラムのメモリの外に及んでいます。
    .help = ポインタが初期化されているか、変数に`&`を付けて渡したか、個数がバッファに収まるかを確認してください。
misplaced-in-place = このランクでは、{ $function }の`{ $argument }`にMPI_IN_PLACEは使えません。
    .help = MPI_IN_PLACEは送信バッファ（Scatterでは受信バッファ）の代わりに渡します。ルートのある呼び出しでは、ルートだけが渡せます。
pack-overrun = { $function }には`{ $argument }`が{ $needed }バイト必要ですが、`position`以降には{ $left }バイトしかありません。
    .help = 必要な大きさはMPI_Pack_sizeで分かります。最初のPackやUnpackの前に`position`を0にしてください。
no-attached-room = { $function }にはアタッチしたバッファが{ $needed }バイト必要ですが、あるのは{ $attached }バイトです。
    .help = 先に、メッセージのサイズにMPI_BSEND_OVERHEADを足した大きさでMPI_Buffer_attachを呼んでください。
already-attached = 別のバッファがアタッチされたまま、{ $function }が呼ばれました。
    .help = アタッチできるバッファは各ランクで1つです。先にMPI_Buffer_detachを呼んでください。

null-handle = { $function }の`{ $argument }`に{ $null }が渡されました。
    .help = ハンドルは、解放した後や、作成時に除外されたランクではヌルになります。使う前に{ $null }かどうか調べてください。
bad-handle = { $function }の`{ $argument }`は、有効な{ $expected }ではありません。
    .help = この呼び出しの前に設定されているか、引数の順序が正しいかを確認してください。
freed-handle = { $function }の`{ $argument }`は、すでに解放済みか完了済みです。
    .help = ハンドルを解放または完了すると、そのコピーもすべて無効になります。
frees-predefined = { $name }は定義済みなので、{ $function }で解放できません。
    .help = 解放するのは、プログラムが作ったハンドルだけです。
predefined-attribute = { $function }で定義済みの属性は変更できません。
    .help = MPI_Comm_create_keyvalで独自のキーを作ってください。
wrong-request = { $function }{ $needs ->
        [inactive] には、実行中でない持続的リクエストが必要です。
        [active] には、実行中のリクエストが必要です。
        [generalized] には、MPI_Grequest_startで作ったリクエストが必要です。
       *[other] は、集団通信のリクエストには使えません。
    }
    .help = 実行中のリクエストはWaitかTestで完了させます。再び開始できるのは、MPI_Send_initなどで作ったリクエストだけです。
wrong-communicator = { $function }{ $needs ->
        [intra] は、インターコミュニケータでは使えません。
        [inter] には、インターコミュニケータが必要です。
        [cartesian] には、MPI_Cart_createで作ったコミュニケータが必要です。
        [graph] には、MPI_Graph_createで作ったコミュニケータが必要です。
        [distributed] には、MPI_Dist_graph_createで作ったコミュニケータが必要です。
       *[other] には、トポロジを持つコミュニケータが必要です。
    }
    .help = 作成関数は元のコミュニケータを変えません。新しいほうを渡してください。

negative-count = { $function }の`{ $argument }`が{ $value }です。
    .help = 個数は負にできません。計算方法と、このランクで値が設定されているかを確認してください。
out-of-range = { $function }の`{ $argument }`は{ $value }ですが、{ $low }〜{ $high }でなければなりません。
    .help = 計算方法と引数の順序を確認してください。
not-one-of = { $function }の`{ $argument }`は{ $value }ですが、{ $choices }のいずれかでなければなりません。
    .help = 引数の順序を確認してください。
bad-rank = { $function }の`{ $argument }`は{ $value }ですが、ここでのランクは0〜{ $last }です。
    .help = 隣がいない場合はMPI_PROC_NULLを渡すか、`(rank + size - 1) % size`で反対の端につなぎます。{ $size }個より多いランクを前提とするプログラムなら、ランク数を増やしてください。
bad-root = { $function }のルートは{ $value }ですが、ここでのランクは0〜{ $last }です。
    .help = コミュニケータの{ $size }個のランクから1つをルートに選び、全ランクが同じ値を渡します。
bad-tag = { $function }の`{ $argument }`が{ $value }です。
    .help = タグは0〜{ $largest }の数です。受信ではMPI_ANY_TAGも使えます。
misplaced-wildcard = { $function }の`{ $argument }`に{ $wildcard }が渡されました。
    .help = ワイルドカードを使えるのは受信とプローブだけです。送信では宛先とタグを明示します。
repeated-rank = { $function }の`{ $argument }`に、ランク{ $value }が2回現れます。
    .help = グループには各ランクが1回だけ入ります。
not-a-subgroup = { $function }に渡したグループに、コミュニケータにないメンバーがいます。
    .help = グループは、同じコミュニケータのMPI_Comm_groupから作ってください。
overlapping-groups = { $function }の2つのグループに、共通のランクがあります。
    .help = `remote_leader`は、相手グループのリーダーの`peer_comm`でのランクです。
grid-too-large = { $function }は{ $cells }ランク分を指定していますが、コミュニケータのランク数は{ $size }です。
    .help = { $cells }ランク以上で実行するか、MPI_Dims_createにサイズを選ばせてください。
grid-does-not-divide = { $function }は、積が{ $fixed }になるサイズでは{ $nodes }個のランクを並べられません。
    .help = サイズの積はランク数に等しくなければなりません。MPI_Dims_createは0の箇所だけを埋めるので、先に0にしてください。
bad-info-text = { $function }の`{ $argument }`が空か、{ $longest }文字を超えています。
    .help = 短くしてください。
no-such-info-key = { $function }でキー`{ $key }`が見つかりません。
    .help = キーの有無はMPI_Info_getで分かります。

uncommitted = { $function }の`{ $argument }`に、コミットされていないデータ型が渡されました。
    .help = 派生データ型は、通信に使う前にMPI_Type_commitを呼んでください。
type-too-large = { $function }のデータ型が大きすぎるか、入れ子が深すぎます。
    .help = 個数、ストライド、変位を確認してください。
no-contents = { $function }に定義済みデータ型が渡されましたが、定義済みの型に構成情報はありません。
    .help = 先にMPI_Type_get_envelopeで調べてください。定義済みの型ではcombinerがMPI_COMBINER_NAMEDです。
unknown-representation = { $function }はデータ表現`{ $name }`に対応していません。
    .help = パックには"external32"を、ファイルには"native"か"external32"を使います。
op-not-defined = { $op }は{ $datatype }には定義されていません。
    .help = MPI_SUM、MPI_PROD、MPI_MAX、MPI_MINには数値が、論理演算とビット演算には整数が必要です。
op-on-pairs = { $op }は、値と添字のペアである{ $datatype }には定義されていません。
    .help = 値だけを表すデータ型は{ $single }です。ペアはMPI_MAXLOCとMPI_MINLOC用です。
op-needs-pairs = { $op }には、{ $datatype }ではなく値とインデックスのペアが必要です。
    .help = 値とintの構造体を、MPI_DOUBLE_INTやMPI_2INTなどのペア型でリダクションしてください。値だけならMPI_MAXかMPI_MINを使います。
op-on-derived-type = { $op }は派生データ型には定義されていません。
    .help = 基本要素の型のまま個数を増やしてリダクションするか、MPI_Op_createで演算を定義してください。
op-only-for-windows = { $op }は{ $function }では使えません。
    .help = MPI_Accumulateなどの片側通信専用です。
op-on-characters = { $datatype }は文字用の型で、規格では{ $op }が定義されていません。MPICHでは使えます。
    .help = 小さな数にはMPI_SIGNED_CHARかMPI_UNSIGNED_CHARを使ってください。

truncated = ランク{ $sender }からのメッセージは{ $elements } × { $datatype }（{ $sent }バイト）ですが、受信側の個数は{ $count }（{ $room }バイト）です。
    .help = 受信の個数は、受け取れる上限です。送信側の個数以上にするか、先にMPI_ProbeとMPI_Get_countで調べてください。
types-differ = ランク{ $sender }は{ $sent }を送信しましたが、受信側の指定は{ $expected }です。
    .help = MPIはバイト列をコピーするだけで、変換はしません。両側で同じデータ型を使ってください。
type-names-differ = ランク{ $sender }は{ $sent }を送信しましたが、受信側の指定は{ $expected }です。このマシンではたまたま同じ表現です。
    .help = 両側で同じデータ型を使ってください。
ready-send-too-early = ランク{ $sender }からのレディ送信が、受信の開始より前に届きました。
    .help = MPI_Rsendは、受信が開始済みだと分かっているときだけ使えます。MPI_Sendならいつでも使えます。
collective-amount = { $function }で、別のランクは{ $sent }バイトを送信しましたが、このランクの指定は{ $expected }バイトです。
    .help = 量は一致しなければなりません。Scatter、Gather、Alltoallの個数は、合計ではなく1ランクあたりの値です。
groups-differ = ランク{ $other }はこのグループのメンバーですが、{ $function }に別のグループを渡しました。
    .help = グループの全メンバーが、その同じグループを渡します。
topologies-differ = ランク{ $other }が{ $function }に別のトポロジを指定しました。
    .help = 全ランクが同じサイズ、周期性、辺を渡します。

before-init = { $function }がMPI_Initより前に呼ばれました。
    .help = `main`の先頭で、最初にMPI_Initを呼んでください。
after-finalize = { $function }がMPI_Finalizeより後に呼ばれました。
    .help = MPI_Finalizeは最後に呼んでください。
clock-outside-mpi = { $function }がMPI_Initより前かMPI_Finalizeより後に呼ばれました。MPIライブラリによっては異常終了します。
    .help = この2つの間に移してください。
init-twice = MPIはすでに開始されているため、{ $function }は失敗します。
    .help = MPI_Initを呼ぶのは1回だけで、MPI_Finalizeの後に再開することもできません。
no-finalize = このランクはMPI_Finalizeを呼ばずに終了しました。
    .help = どのランクも、終了する前にMPI_Finalizeを呼びます。エラー時に全ランクを止めるにはMPI_Abortを呼んでください。
aborted = プログラムがコード{ $code }でMPI_Abortを呼びました。
    .help = MPI_Abortは全ランクを終了させます。理由は出力にあるかもしれません。
callback-failed = { $function }が呼んだコールバック関数が、エラーコード{ $code }を返しました。
    .help = コールバックは、問題がなければMPI_SUCCESSを返します。
raised = プログラムが{ $function }でエラーコード{ $code }を発生させました。
    .help = 既定のエラーハンドラは実行を終了させます。
unreceived-message = ランク{ $sender }からランク{ $receiver }へのメッセージ（タグ{ $tag }、{ $bytes }バイト）が受信されませんでした。
    .help = どの送信も、MPI_Finalizeの前に受信される必要があります。受信側のループの範囲、送信元、タグを確認してください。
unfinished-request = { $started }のリクエストが、MPI_Finalizeの前に完了していません。
    .help = すべてのリクエストをMPI_WaitかMPI_Waitallで完了させてください。リクエスト変数は呼び出しごとに用意します。
request-overwritten = { $started }のリクエストが失われます。完了する前に、{ $line }行目の{ $by }が同じ変数に別のリクエストを入れています。
    .help = MPI_Waitが完了させるのは、変数に最後に入ったリクエストだけです。呼び出しごとに1要素の配列とMPI_Waitallを使ってください。
frees-active-receive = { $function }が実行中の受信を解放しているため、データがいつ届いたか分かりません。
    .help = 代わりにMPI_Waitで完了させてください。
leaked = ここで{ $made }が作ったものが、解放されていません。
    .help = 不要になったら{ $free }を呼んでください。

old-name = { $function }はMPI 3で削除されました。ここでは動きますが、Open MPIでは使えません。
    .help = 現在は{ $modern }を使います。
old-bound-marker = MPI_LBとMPI_UBはMPI 3で削除されました。ここでは動きますが、Open MPIでは使えません。
    .help = 型の上下限はMPI_Type_create_resizedで設定してください。
unsupported = ラボは{ $function }に対応していません。
    .help = プログラムの誤りではありません。「クラスタで実行」で、本物のMPIで動かすためのファイルを入手できます。
unsupported-service = ラボは{ $what }に対応していません
    .help = プログラムの誤りではありません。この呼び出しを外すか、クラスタで実行してください。
program-fault = プログラムが自ら停止しました：{ $what }
    .help = 詳細は出力にあるかもしれません。
out-of-memory = { $function }には{ $bytes }バイト必要ですが、このランクの残りでは足りません。
    .help = 配列を小さくするか、不要な配列を解放してください。
too-many-handles = { $function }はこれ以上{ $expected }を作れません。すでに100万個を超えています。
    .help = 不要なものを解放するか、完了させてください。
