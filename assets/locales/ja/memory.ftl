# Japanese: a model-written translation.

division-by-zero = 整数を0で割っています
    .help = `/`や`%`の除数を確認してください。`n / size`のような商は、ランク数が要素数より多いと0になります。
division-overflow = 整数除算の結果が型に収まりません
    .help = 最小の負の整数は-1で割れません。
wild-access = メモリの外を指すポインタをたどっています
    .help = このランクでポインタに値が入っているか、添字が範囲内かを確認してください。クラスタではセグメンテーション違反になります。
bad-function-pointer = 正しい型の関数を指していないポインタで呼び出しています
    .help = ポインタが設定されているか、関数の引数と戻り値がポインタの型と完全に一致するかを確認してください。
stack-full = スタックオーバーフロー：ローカル変数が{ $mebibytes } MiBを超えています
    .help = 大きな配列は`malloc`で確保し、再帰が必ず終わるか確認してください。クラスタのスタックも通常は同程度までです。
calls-too-deep = スタックオーバーフロー：関数呼び出しが深すぎます
    .help = 再帰が必ず終わるか確認してください。ブラウザで可能な深さは数千段で、クラスタより浅めです。
no-memory-left = このランクに使えるメモリがブラウザに残っていません
    .help = コンピュータに余裕があれば、各ランクは{ $mebibytes } MiBまで使えます。ランク数を減らすか、配列を小さくしてください。
uncaught-exception = C++の例外が送出され、捕捉されませんでした
    .help = 捕捉するか、原因を直してください。クラスタではジョブ全体が終了します。
dead-end = プログラムが、先へ進めない箇所に達しました
    .help = 戻り値のある関数が`return`で終わっているか、宣言と定義が一致しているかを確認してください。
crash = プログラムがクラッシュしました：{ $reason }

null-access = { $expression ->
        [none] プログラム
       *[other] `{ $expression }`
    }がヌルポインタを通して{ $access ->
        [write] 書き込んで
       *[read] 読み出して
    }います
    .help = ポインタを使うすべてのランクで値を設定してください。ランク0だけが確保したメモリは、ほかのランクにはありません。また、メモリ不足のとき`malloc`はNULLを返します。
null-argument = { $needed ->
    [file] ライブラリ関数に、ファイルとしてNULLが渡されています
    [string] ライブラリ関数に、文字列としてNULLが渡されています
   *[memory] ライブラリ関数に、アドレスの代わりにNULLまたは小さな数が渡されています
}
    .help = { $needed ->
        [file] `fopen`はファイルを開けないとNULLを返します。戻り値と、このランクがファイルを開いたかを確認してください。クラスタではセグメンテーション違反になります。
        [string] `argv[argc]`はNULLです。`argc`を確認し、引数を設定してください。`getenv`、`strtok`、`fgets`もNULLを返すことがあります。
       *[memory] ポインタを使うすべてのランクで値を設定してください。`scanf`では数値の変数の前に`&`が必要です。
    }
stray-access = { $expression ->
        [none] プログラム
       *[other] `{ $expression }`
    }が、どの変数にも確保領域にも属さないメモリ{ $access ->
        [write] に書き込んで
       *[read] を読み出して
    }います
    .help = 添字と、このランクでポインタに値が入っているかを確認してください。
out-of-bounds = { $name ->
        [none] 配列
       *[other] `{ $name }`
    }の{ $side ->
        [start] 先頭より前
       *[end] 末尾より後
    }{ $access ->
        [write] に書き込んで
       *[read] を読み出して
    }います
    .help = 要素数nの配列の添字は0〜n - 1で、文字列には終端のNULの分がもう1つ必要です。ループの範囲と、このランクでのサイズを確認してください。
reach-of-access = { $expression ->
    [none] アクセス先
   *[other] `{ $expression }`
}は、0から数えて{ $index }番の{ $unit ->
    [byte] バイト
   *[element] 要素
}です。
use-after-free = 解放済みの{ $name ->
        [none] メモリ
       *[other] `{ $name }`
    }{ $access ->
        [write] に書き込んで
       *[read] を読み出して
    }います
    .help = メモリは使い終えてから解放してください。vectorや`realloc`に渡した領域の中を指すポインタは、その領域が拡張されると無効になります。
use-out-of-scope = ブロックが終わった後で{ $name ->
        [none] ローカル変数
       *[other] `{ $name }`
    }{ $access ->
        [write] に書き込んで
       *[read] を読み出して
    }います
    .help = ローカル変数の寿命は、そのブロックの閉じ括弧までです。もっと外側で宣言してください。
freed-on-line = 解放されたのは{ $line }行目です。
double-free = { $name ->
        [none] 同じ領域
       *[other] `{ $name }`
    }を2回解放しています
    .help = 解放は領域ごとに1回です。解放後にポインタをNULLにしておけば、2回目の`free`は無害です。
invalid-free = { $is_inside ->
        [true] { $name ->
            [none] 領域
           *[other] `{ $name }`
        }の途中を指すポインタ
       *[false] { $name ->
            [none] 有効な確保領域ではないポインタ
           *[other] 動的に確保していない`{ $name }`
        }
    }を解放しています
    .help = `free`には、`malloc`が返したポインタそのものを1回だけ渡すか、NULLを渡します。何も確保しないランクでは、ポインタをNULLで初期化してください。

call-out-of-bounds = { $function }が`{ $name }`の{ $side ->
    [start] 先頭より前
   *[end] 末尾より後
}{ $role ->
    [send] を読み出して
   *[recv] に書き込んで
}います
receive-may-overflow = { $function }が、`{ $name }`の実際の大きさを超える領域を指定しています
    .help = 今回のメッセージはたまたま収まりましたが、もっと長いとほかの変数を上書きします。
message-too-long = メッセージは{ $bytes }バイトです。
reach-of-count = { $role ->
        [send] { $count } × { $datatype }を送信
       *[recv] 最大で{ $count } × { $datatype }を受信
    }します。
    .help = 個数はバイト数ではなく要素数です。バッファにはその数だけの大きさが必要です。
reach-per-rank = { $ranks }個のランクそれぞれ{ $role ->
        [send] に{ $count } × { $datatype }を送信
       *[recv] から{ $count } × { $datatype }を受信
    }します。合計{ $total }個です。
    .help = 個数は1ランクあたりの値です。不均等に分けるには、{ $role ->
        [send] MPI_Scatterv
       *[recv] MPI_Gatherv
    }など、ランクごとに個数を指定できる関数を使います。
reach-of-part = 変位{ $first }を先頭に、ランク{ $peer }{ $role ->
        [send] へ{ $count } × { $datatype }を送信
       *[recv] から{ $count } × { $datatype }を受信
    }します。
    .help = 変位と個数の和は、バッファ内に収まる必要があります。どちらも要素単位です。
reach-of-extent = 範囲は{ $count } × { $datatype }です。各要素はデータが{ $size }バイト、エクステントが{ $extent }バイトなので、最後の要素は{ $bytes }バイト目で終わります。
    .help = 各要素は前の要素の1エクステント先から始まり、エクステントには隙間も含まれます。行列の列のように要素を交互に並べるには、MPI_Type_create_resizedでエクステントを縮めます。
reach-of-argument = 引数`{ $parameter }`を通して{ $count }{ $unit ->
        [byte] バイト
       *[element] 要素
    }を{ $role ->
        [send] 読み出し
       *[recv] 書き込み
    }ます。
    .help = 変数は引数と同じ型にします。配列には、リクエストまたはランクごとに1要素が必要です。添字は0から始まります。
call-starts-at = 開始位置は、0から数えて{ $index }番の{ $unit ->
    [byte] バイト
   *[element] 要素
}です。
object-holds = { $name ->
    [none] 配列
   *[other] `{ $name }`
}の大きさは{ $count }{ $unit ->
    [byte] バイト
   *[element] 要素
}です{ $made ->
    [declared] （{ $line }行目で宣言）
    [allocated] （{ $line }行目で確保）
   *[unknown] { "" }
}。
spare-capacity = vectorの容量には余裕がありますが、それは要素数に入りません。
    .help = `reserve`はvectorの要素を増やしません。`resize`を使ってください。
call-on-freed = { $function }が解放済みの`{ $name }`を使っています
    .help = バッファは、それを使う最後の呼び出しの後で解放してください。
call-on-out-of-scope = { $function }が、ブロックの終わった後で`{ $name }`を使っています
    .help = ローカル変数の寿命は、そのブロックの閉じ括弧までです。もっと外側で宣言してください。

wrong-type = { $function }は`{ $name }`を{ $datatype }として扱いますが、中身は`{ $held }`です
    .help = MPIは何も変換しません。データ型はメモリの中身に合わせる必要があります。
wrong-sign = { $function }は`{ $name }`を{ $datatype }として扱いますが、中身は`{ $held }`です
    .help = 符号の有無が違うため、大きな値や負の値は意味が変わります。
matching-datatype = `{ $held }`に対応するデータ型は{ $datatype }です。
bytes-as-characters = { $function }は`{ $name }`を{ $datatype }として1バイトずつコピーしますが、中身は`{ $held }`です
    .help = 生のバイト列用の標準のデータ型はMPI_BYTEです。値に合ったデータ型なら、異なるマシン間でも動きます。
pointer-as-buffer = { $function }は`{ $name }`を{ $datatype }として扱いますが、渡されたのはポインタのアドレスです
    .help = `&`を付けず、ポインタそのものを渡してください。行ポインタの配列は連続した数値の領域ではありません。1行ずつ送るか、行列をひとまとめに確保します。
container-as-buffer = { $function }は`{ $name }`を{ $datatype }として扱いますが、渡されたのは要素ではなく`{ $held }`オブジェクトです
    .help = このようなオブジェクトは要素を別の場所に持ちます。`.data()`を渡してください。入れ子なら行ごとに渡します。
wrong-layout = { $function }は`{ $name }`に{ $datatype }を使っていますが、メモリ配置が違います
    .help = データ型は、メモリと同じオフセットに同じ型を持つ必要があります。
layout-meets-field = オフセット{ $offset }には{ $basic }があるはずですが、そこのフィールド`{ $field }`は`{ $held }`です。
layout-meets-element = オフセット{ $offset }には{ $basic }があるはずですが、そこの要素は`{ $held }`です。
layout-meets-padding = オフセット{ $offset }には{ $basic }があるはずですが、そこは構造体のパディングです。
    .help = 変位は`offsetof`かMPI_Get_addressで求めてください。
layout-meets-middle = オフセット{ $offset }には{ $basic }があるはずですが、そこは`{ $held }`型の要素の途中です。
    .help = 変位やストライドのうち、どれがバイト単位でどれが要素単位かを確認してください。
pair-needs-struct = { $datatype }は、値と`int`をこの順に並べたペアです。
    .help = この2つのフィールドをこの順に持つ構造体を宣言してください。MPI_DOUBLE_INTなら`struct { "{" } double value; int rank; { "}" }`です。
extent-differs = エクステントは{ $extent }バイトですが、`sizeof({ $held })`は{ $size }です。
    .help = MPI_Type_create_resizedで両者をそろえてください。

send-overlaps-receive = { $function }の送信元`{ $send }`と受信先`{ $receive }`が重なっています
    .help = 2つのバッファはメモリを共有できません。{ $remedy ->
        [in-place-send] 受信する各ランクで送信バッファにMPI_IN_PLACEを渡すか、別の変数を使ってください。
        [in-place-receive] ルートで受信バッファにMPI_IN_PLACEを渡すか、別の配列を使ってください。
        [replace] MPI_Sendrecv_replaceか、別の変数を使ってください。
       *[separate] 別の変数を使ってください。
    }
parts-overlap = { $function }が、ランク{ $first }とランク{ $second }の分を`{ $name }`の同じ場所に受信します
    .help = 同じ要素に2回書き込むことはできません。各部分は前の部分の終わりから始めてください：`displs[i] = displs[i - 1] + counts[i - 1]`。
datatype-overlaps = { $datatype }のブロックが重なっているため、{ $function }が`{ $name }`の一部に2回書き込みます
    .help = 受信用のデータ型は、同じバイトを2回含んではいけません。ストライド、変位、エクステントを確認してください。
pending-overlap = { $function }の受信先は、`{ $name }`のうち{ $started }がまだ受信中の領域です
    .help = 未完了の受信にはそれぞれ別のメモリを与えるか、1つ目の完了を待ってから2つ目を始めてください。

pending-touched = { $started }がまだ{ $role ->
        [send] 送信中
       *[recv] 受信中
    }なのに、`{ $name }`{ $access ->
        [write] に書き込んで
        [free] を解放して
       *[read] を読み出して
    }います
    .help = { $until ->
        [synchronisation] { $started }が完了するのは、次のフェンス、フラッシュ、アンロック、またはMPI_Win_completeです。それまでバッファに触れないでください。
       *[wait] { $role ->
            [send] MPI_WaitかMPI_Testでリクエストが完了するまで、バッファはMPIのものです。先に完了を待つか、コピーを送ってください。
           *[recv] メッセージがそろうのは、MPI_WaitかMPI_Testでリクエストが完了した後です。先に完了を待ってください。
        }
    }
pending-used = { $started }がまだ{ $role ->
        [send] 送信中
       *[recv] 受信中
    }なのに、{ $function }が`{ $name }`を使っています
    .help = { $until ->
        [synchronisation] 先にフェンス、フラッシュ、アンロックのいずれかで{ $started }を
       *[wait] MPI_Waitで最初のリクエストを
    }完了させるか、呼び出しごとに別のバッファを使ってください。
pending-changed = { $started }がまだ送信している間に、`{ $name }`が変更されました
    .help = MPI_WaitかMPI_Testがリクエストを完了するまで、バッファはMPIのものです。先に待つか、コピーから送信してください。
pending-out-of-scope = { $started }が完了する前に、`{ $name }`がスコープを出ます
    .help = { $until ->
        [synchronisation] バッファは、{ $started }を完了させるフェンス、フラッシュ、アンロックまで必要です。ブロックの外で宣言してください。
       *[wait] バッファはMPI_Waitまで必要です。ループや関数の外でリクエストごとに1要素を宣言するか、ブロックの中で完了を待ってください。
    }

result-never-received = { $started }が値を入れていないランクで、`{ $name }`を読み出しています
    .help = 結果を受け取るのは、ルートであるランク{ $root }だけです。全ランクで必要なら{ $instead }を使ってください。
scatter-leaves-rest = { $function }が`{ $name }`の最後の{ $left }要素を配り残します。全部で{ $total }個あり、{ $ranks }個のランクに{ $count }個ずつ配っています
    .help = 残りをルートで処理するか、MPI_Scattervで不均等に分けてください。
allocation-failed = メモリの確保に失敗しました。1 つのランクが使えるのは最大 { $mebibytes } MiB です
    .help = サイズの計算と、その中のすべての変数がこのランクで値を持っていることを確認してください。より多くのメモリが必要なら、クラスタで実行してください。
reach-of-displacements = { $datatype } のブロックは、バッファの { $first } バイト目から { $end } バイト目までにあります。
    .help = 変位はバッファ引数からのバイト数です。`offsetof` を使うか、MPI_Get_address の各結果からバッファ自身のアドレスを引いてください。
separate-rows = 各行は別々に確保されています。
    .help = 1 行ずつ確保した行はメモリ上で連続していません。行ごとに呼び出すか、行列をまとめて確保してください。
