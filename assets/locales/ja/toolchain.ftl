# Japanese: a model-written translation.

compiler-error = { $message }
compiler-warning = { $message }
compiler-note = { $message }
needs-header = クラスタでは、ここに`#include <{ $header }>`が必要です
    .help = 先頭にこの行を追加してください。ラボのC++ライブラリではこの行がなくても使えますが、g++のライブラリでは使えません。
name-of-header = { $message }
    .help = 標準ライブラリの`{ $name }`を使うには、`#include <{ $header }>`を追加してください。
undeclared-function = `{ $name }`が宣言より前に呼ばれています
    .help = 古いCは戻り値をintとみなしますが、新しいコンパイラではエラーです。ヘッダをインクルードするか、呼び出しより上で宣言してください。
must-be-declared = `{ $name }` が正しい宣言なしに呼ばれています。クラスタではでたらめな値になります
    .help = 古い C は、この関数が int を返し、渡されたものを何でも受け取ると仮定します。ヘッダ（`atof` や `getenv` なら `<stdlib.h>`）をインクルードするか、呼び出しより前で宣言してください。
format-of-another-kind = 書式は `{ $wanted }` を求めていますが、引数は `{ $given }` です
    .help = クラスタでは、別のレジスタにたまたま入っている値が表示されます。int には `%d`、double には `%f`、long double には `%Lf` を使い、構造体はフィールドを一つずつ渡してください。
initialised-variable-array = 長さが変数の配列には、この初期化子を書けません
    .help = 初期化子を外し、値は後の行で代入してください。`memset(a, 0, sizeof a)` でゼロになります。C++ の `std::vector` は最初からゼロで埋まっています。
constant-from-call = { $message }
    .help = gcc は `sqrt(2.0)` などの一部の呼び出しをコンパイル時に計算しますが、ラボのコンパイラは計算しません。C では数値か `#define` を書くか、`main` の中で代入してください。C++ では `constexpr` を `const` にしてください。
not-text = `{ $file }` はテキストではありません。ゼロのバイトを含んでいます
    .help = コンパイル済みのプログラム、アーカイブ、または BOM のない UTF-16 かもしれません。UTF-8 で保存したソースファイルを使ってください。
unknown-flag = ラボはコンパイラフラグ `{ $flag }` に従えません
    .help = 使えるのは `-D`、`-U`、`-I`、`-std=`、`-O`、`-g`、`-W…`、`-lm`、`-fopenmp` などです。このフラグを外してください。
pasted-character = コードに文字「{ $name }」（{ $code }）が含まれています
    .help = スライドやワープロから、このような文字がコードに入ることがあります。{ $plain ->
        [none] 見えない文字なので、削除してください。
       *[other] 代わりに`{ $plain }`と入力してください。
    }
pasted-space = コードに文字「{ $name }」（{ $code }）が含まれています
    .help = 空白に見え、ここでは動きますが、gccではエラーになります。半角スペースに置き換えてください。
no-source = コンパイルするソースファイルがありません
    .help = ソースの名前は`.c`、`.cpp`、`.py`で終わります。現在のファイル：{ $files }
no-main = プログラムに`main`関数がありません
    .help = どのランクも`int main(int argc, char **argv)`から始まります。
several-mains = 複数のファイルが`main`を定義しています
    .help = すべてのソースは1つのプログラムにリンクされます。`main`を1つだけ残し、ほかのプログラムのファイルは閉じてください。
undefined-symbol = `{ $name }`が使われていますが、どこにも定義されていません
    .help = つづりを確認してください。別のソースにあるなら、そのファイルを追加します。
duplicate-symbol = `{ $name }`が複数のファイルで定義されています
    .help = 定義は1つのソースに置き、ヘッダでは`extern`で宣言してください。ヘッダ内の関数は`static`にできます。
flag-lacks-value = コンパイラフラグ`{ $flag }`には値が必要です
    .help = `-DN=100`のように、直後に値を書いてください。
unsupported-language = `{ $file }`は{ $language }で、ラボでは実行できません
    .help = ラボで実行できるのはC、C++、Pythonです。MPIの呼び出しはどの言語でも同じです。
unsupported-library = ラボに`{ $name }`はありません
    .help = 使えるのはMPI、OpenMP、CとC++の標準ライブラリ、POSIXの大部分です。小さなライブラリならソースをプロジェクトに追加するか、クラスタを使ってください。
unsupported-mpi-name = `{ $name }`はMPIの一部ですが、ラボにはありません
    .help = あなたの誤りではありません。クラスタでなら実行できます。
unsupported-cpp-bindings = ラボにはC++バインディング`MPI::`がありません
    .help = MPI 3で削除されました。Cの関数を呼んでください。`MPI::COMM_WORLD.Get_rank()`は`MPI_Comm_rank(MPI_COMM_WORLD, &rank)`になります。
unsupported-feature = ラボではこのプログラムを実行できません：{ $message }
static-data-too-large = グローバル変数と静的変数が、1ランクの{ $mebibytes } MiBに収まりません
    .help = 配列を小さくするか、各ランクが自分の分だけを確保するようにしてください。
compiling-too-long = コンパイルが{ $seconds }秒を超えました
    .help = 際限なく展開されるマクロ、テンプレート、定数式がないか確認してください。
compiler-gave-up = コンパイラが処理を断念しました：{ $reason }
    .help = 極端に深い入れ子や巨大な初期化子が原因のことがあります。プログラムを簡単にして、もう一度実行してください。
compiler-did-not-start = コンパイラを起動できませんでした：{ $reason }
    .help = 接続を確認し、ほかのタブを閉じてメモリを空けてから、もう一度実行してください。だめなら再読み込みします。作業は残ります。
download-cut = { $url }のダウンロードが中断しました
    .help = 接続を確認して、もう一度実行してください。取得済みの部分は残っています。
download-damaged = 届いた{ $url }が壊れていました
    .help = もう一度実行すると取得し直します。それでも壊れていれば、サイト側のファイルの問題です。
download-gone = サイトに{ $url }がもうありません
    .help = このページを開いている間にラボが更新されたようです。再読み込みしてください。作業は残ります。
download-refused = { $url }の要求に、サイトが{ $status }を返しました
    .help = 少し待って、もう一度実行してください。ログインが必要なサイトなら、ログインして再読み込みします。
mend-pasted = すべて置換
cluster = クラスタで実行
cluster-hint = Makefile、mpirunのコマンド、Slurmスクリプト付きでプロジェクトをダウンロード
exported = MPIのある環境で`{ $name }`を展開してください。`make run`で実行、`sbatch job.slurm`でジョブを投入できます。
not-exported = ダウンロードするものがありません。{ $reason }
