       IDENTIFICATION DIVISION.
       PROGRAM-ID. ACCTUPD.
      * POSTS THE DAY'S TRANSACTIONS TO THE ACCOUNT MASTER.
      * RC 4 = SOME WERE REJECTED, RC 12 = FILE ERROR.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT TRAN-FILE ASSIGN TO 'TRANS'
               FILE STATUS IS WS-STATUS.
           SELECT MASTER-FILE ASSIGN TO 'ACCOUNTS'
               ORGANIZATION IS INDEXED ACCESS MODE IS RANDOM
               RECORD KEY IS AM-ACCOUNT
               FILE STATUS IS WS-STATUS.
           SELECT REJECT-FILE ASSIGN TO 'REJECTS'
               FILE STATUS IS WS-STATUS.
       DATA DIVISION.
       FILE SECTION.
       FD  TRAN-FILE.
       01  TRAN-RECORD.
           05  TR-ACCOUNT          PIC 9(8).
           05  TR-TYPE             PIC X.
               88  TR-OPEN         VALUE 'O'.
               88  TR-DEPOSIT      VALUE 'D'.
               88  TR-WITHDRAWAL   VALUE 'W'.
               88  TR-CLOSE        VALUE 'C'.
           05  TR-AMOUNT           PIC 9(7)V99.
       FD  MASTER-FILE.
       01  ACCOUNT-MASTER.
           05  AM-ACCOUNT          PIC 9(8).
           05  AM-BALANCE          PIC S9(7)V99 COMP-3.
           05  AM-OVERDRAFT-LIMIT  PIC 9(5).
       FD  REJECT-FILE.
       01  REJECT-RECORD.
           05  RJ-TRANSACTION      PIC X(18).
           05  RJ-REASON           PIC X(20).
       WORKING-STORAGE SECTION.
       01  WS-STATUS               PIC XX.
       01  WS-ACTION               PIC X(16).
       01  WS-REASON               PIC X(20).
       01  WS-EOF-SW               PIC X VALUE 'N'.
           88  END-OF-TRANS        VALUE 'Y'.
       01  WS-POSTED               PIC 9(5) VALUE 0.
       01  WS-REJECTED             PIC 9(5) VALUE 0.
       PROCEDURE DIVISION.
       0000-MAIN.
           MOVE 'OPEN TRANS' TO WS-ACTION
           OPEN INPUT TRAN-FILE
           PERFORM 9000-CHECK-STATUS
           MOVE 'OPEN ACCOUNTS' TO WS-ACTION
           OPEN I-O MASTER-FILE
           PERFORM 9000-CHECK-STATUS
           MOVE 'OPEN REJECTS' TO WS-ACTION
           OPEN OUTPUT REJECT-FILE
           PERFORM 9000-CHECK-STATUS
           PERFORM 1000-READ-TRAN
           PERFORM 2000-PROCESS-TRAN UNTIL END-OF-TRANS
           CLOSE TRAN-FILE MASTER-FILE REJECT-FILE
           DISPLAY 'POSTED ' WS-POSTED ' REJECTED ' WS-REJECTED
           IF WS-REJECTED > 0
               MOVE 4 TO RETURN-CODE
           END-IF
           STOP RUN.
       1000-READ-TRAN.
           MOVE 'READ TRANS' TO WS-ACTION
           READ TRAN-FILE
           IF WS-STATUS = '10'
               SET END-OF-TRANS TO TRUE
           ELSE
               PERFORM 9000-CHECK-STATUS
           END-IF.
       2000-PROCESS-TRAN.
           MOVE SPACES TO WS-REASON
           MOVE 'UPDATE ACCOUNTS' TO WS-ACTION
           MOVE TR-ACCOUNT TO AM-ACCOUNT
           IF TR-OPEN
               MOVE TR-AMOUNT TO AM-BALANCE
               MOVE 0 TO AM-OVERDRAFT-LIMIT
               WRITE ACCOUNT-MASTER
           ELSE
               READ MASTER-FILE
               IF WS-STATUS = '00'
                   PERFORM 3000-APPLY
               END-IF
           END-IF
           EVALUATE WS-STATUS
               WHEN '22'  MOVE 'ALREADY OPEN' TO WS-REASON
               WHEN '23'  MOVE 'NO SUCH ACCOUNT' TO WS-REASON
               WHEN OTHER PERFORM 9000-CHECK-STATUS
           END-EVALUATE
           IF WS-REASON = SPACES
               ADD 1 TO WS-POSTED
           ELSE
               ADD 1 TO WS-REJECTED
               MOVE TRAN-RECORD TO RJ-TRANSACTION
               MOVE WS-REASON TO RJ-REASON
               MOVE 'WRITE REJECTS' TO WS-ACTION
               WRITE REJECT-RECORD
               PERFORM 9000-CHECK-STATUS
           END-IF
           PERFORM 1000-READ-TRAN.
       3000-APPLY.
           EVALUATE TRUE
               WHEN TR-DEPOSIT
                   COMPUTE AM-BALANCE = AM-BALANCE + TR-AMOUNT
                       ON SIZE ERROR
                           MOVE 'BALANCE TOO LARGE' TO WS-REASON
                       NOT ON SIZE ERROR
                           REWRITE ACCOUNT-MASTER
                   END-COMPUTE
               WHEN TR-WITHDRAWAL
                   IF TR-AMOUNT > AM-BALANCE + AM-OVERDRAFT-LIMIT
                       MOVE 'INSUFFICIENT FUNDS' TO WS-REASON
                   ELSE
                       COMPUTE AM-BALANCE = AM-BALANCE - TR-AMOUNT
                       REWRITE ACCOUNT-MASTER
                   END-IF
               WHEN TR-CLOSE
                   IF AM-BALANCE = 0
                       DELETE MASTER-FILE
                   ELSE
                       MOVE 'BALANCE NOT ZERO' TO WS-REASON
                   END-IF
               WHEN OTHER
                   MOVE 'UNKNOWN TYPE' TO WS-REASON
           END-EVALUATE.
       9000-CHECK-STATUS.
           IF WS-STATUS NOT = '00'
               DISPLAY WS-ACTION 'FAILED, STATUS ' WS-STATUS
               MOVE 12 TO RETURN-CODE
               STOP RUN
           END-IF.
